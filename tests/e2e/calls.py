"""The extension's calls to the backend, opened with the token as the backend would."""

import json
from functools import cached_property
from urllib.parse import urlsplit

from m3_server.http.sealing import Seal


class Call:
    def __init__(self, request, token):
        self.request = request
        address = urlsplit(request.url)
        self.endpoint = address.path.removeprefix("/v1/")
        challenge = request.headers["authorization"].removeprefix("Sealed ").partition(".")[0]
        self.seal = Seal(token, str(address.port), challenge)

    @cached_property
    def body(self):
        return json.loads(self.seal.open("request", self.request.post_data_buffer))

    @cached_property
    def answer(self):
        return json.loads(self.seal.open("answer", self.request.response().body()))
