"""The HTTP routes."""

from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager

import msgspec
from flask import Flask, Response, jsonify, request

from m3.base.model import Post, PreviousTopic, Subject
from m3.base.progress import Progress
from m3_server import API_VERSION, VERSION
from m3_server.http.contract import (
    MAX_BODY_BYTES,
    ExportRequest,
    MatchRequest,
    OrganizeRequest,
    PostBody,
    TopicBody,
    parse,
)
from m3_server.http.costs import matching_cost, organizing_cost, reading_cost
from m3_server.http.failures import report_failures
from m3_server.http.guards import guard, proof, request_body
from m3_server.http.sidebar_export import MEDIA_TYPES, exported
from m3_server.service.engine import Engine
from m3_server.service.scheduler import Scheduler


def create_app(engine: Engine, current_token: Callable[[], str]) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
    guard(app, current_token)
    report_failures(app)
    scheduler = Scheduler()

    def turn(size: int) -> AbstractContextManager[Progress]:
        has_hung_up = request.environ.get("waitress.client_disconnected", lambda: False)
        return scheduler.turn(size, has_hung_up)

    @app.after_request
    def keep_off_disk(response: Response) -> Response:
        response.headers["Cache-Control"] = "no-store"
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    @app.get("/v1/health")
    def health() -> Response:
        return jsonify(status="ok", version=VERSION, api=API_VERSION, **proof(current_token()))

    @app.get("/v1/status")
    def status() -> Response:
        return jsonify(wikipedia=engine.wikipedia_status(), remote_solr=engine.remote_solr)

    @app.post("/v1/organize")
    def organize() -> Response:
        asked = parse(request_body(), OrganizeRequest)
        with turn(organizing_cost(asked)) as progress:
            overview = engine.organizer().organize(
                _posts(asked.posts),
                method=asked.method,
                previous=[_previous(topic) for topic in asked.previous or ()],
                topic_count=asked.topic_count,
                detail=asked.detail,
                progress=progress,
            )
        return jsonify(msgspec.to_builtins(engine.explained(overview)))

    @app.post("/v1/match")
    def match() -> Response:
        asked = parse(request_body(), MatchRequest)
        subjects = [Subject(s.id, s.name, s.hints, s.examples) for s in asked.subjects]
        with turn(matching_cost(asked)) as progress:
            matches = engine.organizer().match(subjects, _posts(asked.posts), progress=progress)
        return jsonify(matches=matches)

    @app.post("/v1/export")
    def export() -> Response:
        asked = parse(request_body(), ExportRequest)
        with turn(reading_cost(asked.posts)):
            content = exported(asked, engine.organizer())
        return Response(
            content,
            mimetype=MEDIA_TYPES[asked.format],
            headers={"Content-Disposition": f'attachment; filename="topics.{asked.format}"'},
        )

    return app


def _posts(bodies: Iterable[PostBody]) -> list[Post]:
    return [Post(b.id, b.text, b.author, b.context, b.links, b.reply_to) for b in bodies]


def _previous(topic: TopicBody) -> PreviousTopic:
    subtopics = [PreviousTopic(row.id, row.label, row.post_ids) for row in topic.subtopics]
    return PreviousTopic(topic.id, topic.label, topic.post_ids, subtopics)
