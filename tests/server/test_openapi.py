import json
from pathlib import Path

import pytest
import schemathesis
from hypothesis import HealthCheck, settings
from schemathesis.specs.openapi.checks import positive_data_acceptance

DESCRIPTION = json.loads((Path(__file__).parents[2] / "docs/openapi.json").read_text())


@pytest.fixture
def described_api(backend_app):
    schema = schemathesis.openapi.from_dict(DESCRIPTION)
    schema.app = backend_app
    schema.config.update(base_url="http://localhost")
    # The coverage phase builds bodies at every limit, of which test_api.py has the ones that count.
    schema.config.phases.coverage.enabled = False
    return schema


schema = schemathesis.pytest.from_fixture("described_api")


@schema.parametrize()
@settings(max_examples=25, suppress_health_check=list(HealthCheck))
def test_the_backend_does_as_described(case, client):
    case.call_and_validate(
        headers={"Authorization": client.environ_base["HTTP_AUTHORIZATION"]},
        # A schema cannot say that ids must differ, so a body that fits it may still be refused.
        excluded_checks=[positive_data_acceptance],
    )


def test_every_route_is_described(backend_app):
    assert {rule.rule for rule in backend_app.url_map.iter_rules()} == DESCRIPTION["paths"].keys()
