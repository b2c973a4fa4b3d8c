import re

from scripts.write_openapi import FILE, current_document


def test_the_committed_document_is_current():
    assert FILE.read_text("utf-8") == current_document(), "Run `python -m scripts.write_openapi`."


def test_the_docs_page_loads_everything_from_the_service(plain):
    addresses = re.findall(r'(?:src=|href=|url: )"([^"]+)"', plain.client.get("/docs").text)
    assert len(addresses) == 4
    for address in addresses:
        assert re.match(r"/\w", address)
        assert plain.client.get(address).status_code == 200
