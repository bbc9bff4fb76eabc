import json
from pathlib import Path

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.specs.openapi.checks import positive_data_acceptance

DESCRIPTION = json.loads((Path(__file__).parents[3] / "docs/openapi.json").read_text())
OPERATIONS = [(path, verb) for path, verbs in DESCRIPTION["paths"].items() for verb in verbs]


@pytest.fixture(scope="module")
def described_api(backend_app):
    schema = schemathesis.openapi.from_dict(DESCRIPTION)
    schema.app = backend_app
    schema.config.update(base_url="http://localhost")
    schema.config.checks.negative_data_rejection.expected_statuses = ["400", "401", "413"]
    return schema


@pytest.mark.parametrize(
    ("path", "verb", "mode"),
    [(path, verb, GenerationMode.POSITIVE) for path, verb in OPERATIONS]
    + [(path, verb, GenerationMode.NEGATIVE) for path, verb in OPERATIONS if verb == "post"],
)
@settings(max_examples=25, suppress_health_check=list(HealthCheck))
@given(data=st.data())
def test_the_backend_does_as_described(described_api, client, path, verb, mode, data):
    case = data.draw(described_api[path][verb].as_strategy(generation_mode=mode))
    case.call_and_validate(
        headers={"Authorization": client.environ_base["HTTP_AUTHORIZATION"]},
        # A schema cannot say that ids must differ, so a body that fits it may still be refused.
        excluded_checks=[positive_data_acceptance],
    )


def test_every_route_is_described(backend_app):
    assert {rule.rule for rule in backend_app.url_map.iter_rules()} == DESCRIPTION["paths"].keys()
