"""What the launcher answers besides a whole file."""

import http.client
from urllib.parse import urlsplit

import pytest

from hosting import serving


@pytest.fixture
def get(tmp_path):
    (tmp_path / "v.MP4").write_bytes(b"0123456789")
    with serving(tmp_path) as address:
        connection = http.client.HTTPConnection(urlsplit(address).netloc)

        def get(path, headers=None):
            connection.request("GET", path, headers=headers or {})
            reply = connection.getresponse()
            return reply, reply.read()

        yield get
        connection.close()


def test_a_missing_page_is_in_spanish_and_leads_home(get):
    reply, body = get("/lecciones/nada/")
    assert reply.status == 404
    for wanted in ('lang="es"', "Esta página no existe", 'href="/"'):
        assert wanted in body.decode()


def test_a_video_comes_in_the_parts_asked_for(get):
    for asked, *wanted in [
        ("bytes=0-1", 206, "bytes 0-1/10", b"01"),
        ("bytes=7-", 206, "bytes 7-9/10", b"789"),
        ("bytes=-2", 206, "bytes 8-9/10", b"89"),
        ("bytes=8-99", 206, "bytes 8-9/10", b"89"),
        ("bytes=10-", 416, "bytes */10", b""),
        ("bytes=0-1,4-5", 200, None, b"0123456789"),
    ]:
        reply, body = get("/v.MP4", {"Range": asked})
        assert [reply.status, reply.getheader("Content-Range"), body] == wanted
        assert reply.getheader("Content-Type") == "video/mp4"
    assert get("/v.MP4", {"Range": "bytes=0-1", "If-Range": '"older"'})[0].status == 200
