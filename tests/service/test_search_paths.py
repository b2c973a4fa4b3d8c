"""A client learns nothing of where the collection, or its index, is kept."""

import shutil
from pathlib import Path

FORMAT_1 = Path(__file__).parents[1] / "format_1"


def test_results_and_errors_hold_no_absolute_path(paper_service, problem, tmp_path):
    index = shutil.copy(FORMAT_1 / "collection.index", tmp_path / "private.index")
    example = (FORMAT_1 / "pictures/dabs-small.jpg").read_bytes()
    with paper_service("--index", index, "--workers", 1) as service:

        def answers():
            yield service.client.get("/v1/search?style=dabs")
            yield service.client.post("/v1/search", content=example)

        # No style model is served, so these are the index's own.
        assert service.client.get("/v1/models").json()["index_styles"] == ["dabs", "strokes"]
        for answer in answers():
            assert answer.json()["results"][0]["path"] == "dabs-small.jpg"
            assert "/srv/collection" not in answer.text
        for spoil in (lambda: index.write_text("Not an index."), index.unlink):
            spoil()
            assert "cannot use its index" in problem(service.client.get("/readyz"), 503)
            for answer in answers():
                assert "cannot use its index" in problem(answer, 503)
                assert "private.index" not in answer.text
        assert "private.index" in service.log_file.read_text()
