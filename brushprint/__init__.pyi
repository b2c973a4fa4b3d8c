"""The public API."""

from .errors import BrushprintError as BrushprintError
from .errors import DataError as DataError
from .errors import EncoderError as EncoderError
from .errors import FetchError as FetchError
from .errors import ModelError as ModelError
from .errors import PictureError as PictureError
from .errors import PictureTooLargeError as PictureTooLargeError
from .errors import UnsupportedPictureError as UnsupportedPictureError
from .images import ImageInfo as ImageInfo
from .images import Region as Region
from .images.corners import Corners as Corners
from .models.authentication.model import AuthenticationModel as AuthenticationModel
from .models.authentication.paper import picture_features as picture_features
from .models.authentication.results import Accuracy as Accuracy
from .models.authentication.results import Caution as Caution
from .models.authentication.results import Contribution as Contribution
from .models.authentication.results import Evidence as Evidence
from .models.authentication.results import Heatmap as Heatmap
from .models.authentication.results import ModelInfo as ModelInfo
from .models.authentication.results import Neighbour as Neighbour
from .models.authentication.results import Recognised as Recognised
from .models.authentication.results import Score as Score
from .models.authentication.results import Standing as Standing
from .models.authentication.together import Disagreement as Disagreement
from .models.authentication.together import Together as Together
from .models.known_works import KnownWork as KnownWork
from .models.loading import load as load
from .models.loading import load_authentication as load_authentication
from .models.loading import load_painters as load_painters
from .models.loading import load_style as load_style
from .models.model import Identity as Identity
from .models.model import Model as Model
from .models.painters.model import PaintersModel as PaintersModel
from .models.painters.results import Painter as Painter
from .models.painters.results import Painters as Painters
from .models.style.model import StyleModel as StyleModel
from .models.style.results import Confidence as Confidence
from .models.style.results import Styles as Styles
from .models.style.results import Untrained as Untrained
from .search.collection import Collection as Collection
from .search.collection import Hit as Hit
from .search.collection import Page as Page
from .search.indexing import update_index as update_index
from .search.update import Changes as Changes

__version__: str
