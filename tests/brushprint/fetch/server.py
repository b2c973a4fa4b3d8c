"""A museum's servers on loopback: plain files, and an image service as strict as the standard."""

import io
import json
import math
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
from PIL import Image

LINKED_ART = 'application/ld+json;profile="https://linked.art/ns/v1/linked-art.json"'


def artwork(seed=0, size=(640, 480)):
    """Blotches of colour under dabs, different for each seed."""
    random = np.random.default_rng(seed)
    blotches = Image.fromarray(random.integers(30, 226, (9, 12, 3), np.uint8))
    smooth = np.asarray(blotches.resize(size, Image.Resampling.BICUBIC))
    dabs = Image.fromarray(random.integers(0, 40 + seed % 16, (48, 64), np.uint8))
    relief = np.asarray(dabs.resize(size, Image.Resampling.BICUBIC), int)[..., None] - 20
    return Image.fromarray((smooth + relief).clip(0, 255).astype(np.uint8))


def jpeg(image):
    file = io.BytesIO()
    image.save(file, "JPEG", quality=90)
    return file.getvalue()


class Server(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}"
        self.routes, self.prefixes, self.requests = {}, {}, []
        self.records = {}
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """Clients hang up on purpose in these tests."""

    def add(self, path, answer, headers=None):
        """Serve bytes, a JSON object, or a function that gives (status, headers, body)."""
        body = json.dumps(answer).encode() if isinstance(answer, dict) else answer
        self.routes[path] = body if callable(body) else lambda: (200, headers or {}, body)
        return self.url + path

    def add_record(self, path, record):
        """Serve Linked Art only to a client that asks for it, and a web page to any other."""
        self.records[path] = json.dumps(record).encode()
        return self.add(path, b"<!doctype html><title>The collection</title>")

    def add_service(self, path, info, picture=None, send=None):
        """Serve `picture` stretched to the size in `info`; `send` may alter the sizes sent."""
        self.add(f"{path}/info.json", {**info, "@id" if "@id" in info else "id": self.url + path})
        self.prefixes[f"{path}/"] = ImageService(info, picture or artwork(), send).answer
        return self.url + path

    def images_asked(self):
        """`region/size` of each Image API request."""
        matches = (re.search(r"([^/]+/[^/]+)/0/default.jpg", path) for path in self.requests)
        return [match[1] for match in matches if match]

    def answer(self, path):
        if path in self.routes:
            return self.routes[path]()
        for prefix, answer in self.prefixes.items():
            if path.startswith(prefix):
                return answer(path.removeprefix(prefix))
        return 404, {}, b""


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        body = self.do_HEAD()
        for chunk in [body] if isinstance(body, bytes) else body:
            self.wfile.write(chunk)

    def do_HEAD(self):
        status, headers, body = self.server.answer(self.path)
        if self.headers["Accept"] and self.headers["Accept"].startswith(LINKED_ART):
            body = self.server.records.get(self.path, body)
        self.send_response(status)
        length = {"Content-Length": len(body)} if isinstance(body, bytes) else {}
        for name, value in (length | headers).items():
            self.send_header(name, value)
        self.end_headers()
        return body

    def log_message(self, *_):
        pass


def info_json(version, level, width, height, **more):
    context = f"http://iiif.io/api/image/{version}/context.json"
    common = {"@context": context, "protocol": "http://iiif.io/api/image"}
    common |= {"width": width, "height": height}
    if version == 3:
        return {**common, "id": "", "type": "ImageService3", "profile": f"level{level}", **more}
    listed = {key: more.pop(key) for key in ("sizes", "tiles") if key in more}
    profile = [f"http://iiif.io/api/image/2/level{level}.json", more]
    return {**common, "@id": "", "profile": profile, **listed}


class ImageService:
    """Level 0 has only the files that a tile cutter writes; the others refuse past their limits."""

    def __init__(self, info, picture, send):
        self.info, self.picture, self.send = info, picture, send or (lambda *size: size)
        self.width, self.height = info["width"], info["height"]
        self.v2 = "@id" in info
        self.static = "level0" in str(info["profile"])
        limits = info["profile"][-1] if self.v2 else info
        self.max_width = limits.get("maxWidth", math.inf)
        self.max_height = limits.get("maxHeight", self.max_width)
        self.max_area = limits.get("maxArea", math.inf)

    def answer(self, path):
        if not (match := re.fullmatch(r"([^/]+)/([^/]+)/0/default.jpg", path)):
            return 400, {}, b""
        region, size = match.groups()
        if self.static and (region, size) not in self.files():
            return 404, {}, b""
        box = [0, 0, self.width, self.height] if region == "full" else region.split(",")
        x, y, across, down = map(int, box)
        width, height = self.size(size, across, down)
        too_large = width > min(across, self.max_width) or height > self.max_height
        if not width or too_large or width * height > self.max_area:
            return 400, {}, b""
        units = [self.picture.width / self.width, self.picture.height / self.height] * 2
        box = np.minimum(np.multiply([x, y, x + across, y + down], units), self.picture.size * 2)
        sent = self.picture.resize(self.send(width, height), Image.Resampling.BILINEAR, tuple(box))
        return 200, {}, jpeg(sent)

    def size(self, size, across, down):
        if size == "full" and self.v2:
            return across, down
        if size == "max" and not self.v2:
            by_area = math.sqrt(self.max_area / across / down)
            scale = min(1, self.max_width / across, self.max_height / down, by_area)
            return int(across * scale), int(down * scale)
        if match := re.fullmatch(r"(\d+)," if self.v2 else r"(\d+),(\d+)", size):
            width = int(match[1])
            return width, round(down * width / across) if self.v2 else int(match[2])
        return 0, 0

    def files(self):
        def size(width, height):
            if width == self.width and height == self.height:
                return "full" if self.v2 else "max"
            return f"{width}," if self.v2 else f"{width},{height}"

        yield "full", size(self.width, self.height)
        for listed in self.info.get("sizes", []):
            yield "full", size(listed["width"], listed["height"])
        for tiles in self.info.get("tiles", []):
            for factor in tiles["scaleFactors"]:
                step = tiles["width"] * factor
                for x in range(0, self.width, step):
                    for y in range(0, self.height, step):
                        w, h = min(step, self.width - x), min(step, self.height - y)
                        yield f"{x},{y},{w},{h}", size(-(-w // factor), -(-h // factor))
