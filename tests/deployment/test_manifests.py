"""The manifests agree with each other and with the service."""

import json
import re

import pytest
import yaml

from brushprint.cli import build_parser
from service import metrics
from service.app import create_app
from service.settings import read_settings


@pytest.fixture(scope="module")
def resources(repository):
    texts = [path.read_text() for path in (repository / "k8s").glob("*/*.yaml")]
    return {found["kind"]: found for text in texts for found in yaml.safe_load_all(text)}


@pytest.fixture(scope="module")
def pod(resources):
    return resources["Deployment"]["spec"]["template"]


@pytest.fixture(scope="module")
def job_pod(resources):
    return resources["CronJob"]["spec"]["jobTemplate"]["spec"]["template"]


def selects(selector, resource):
    return selector.items() <= resource["metadata"]["labels"].items()


def parsed(container):
    return build_parser(container["args"][0]).parse_args(container["args"])


def test_selectors_find_the_service_and_not_the_job(resources, pod, job_pod):
    for selector in (
        resources["Deployment"]["spec"]["selector"]["matchLabels"],
        resources["PodDisruptionBudget"]["spec"]["selector"]["matchLabels"],
        resources["Service"]["spec"]["selector"],
    ):
        assert selects(selector, pod)
        assert not selects(selector, job_pod)
    policy = resources["NetworkPolicy"]["spec"]["podSelector"]["matchLabels"]
    assert selects(policy, pod)
    assert selects(policy, job_pod)
    monitor = resources["ServiceMonitor"]["spec"]["selector"]["matchLabels"]
    assert selects(monitor, resources["Service"])
    target = resources["HorizontalPodAutoscaler"]["spec"]["scaleTargetRef"]
    assert target["name"] == resources[target["kind"]]["metadata"]["name"]


def test_ports_and_paths_are_the_services_own(resources, pod):
    (container,) = pod["spec"]["containers"]
    (port,) = container["ports"]
    (service_port,) = resources["Service"]["spec"]["ports"]
    (scrape,) = resources["ServiceMonitor"]["spec"]["endpoints"]
    probes = [container[f"{kind}Probe"]["httpGet"] for kind in ("startup", "readiness", "liveness")]
    assert parsed(container).port == port["containerPort"]
    assert service_port["targetPort"] == port["name"]
    assert scrape["port"] == service_port["name"]
    assert resources["NetworkPolicy"]["spec"]["ingress"][0]["ports"] == [{"port": port["name"]}]
    assert {probe["port"] for probe in probes} == {port["name"]}
    routes = {rule.rule for rule in create_app().url_map.iter_rules()}
    assert {asked["path"] for asked in [*probes, scrape]} <= routes


def test_a_pod_has_time_to_finish_its_requests(pod):
    pause = int(pod["spec"]["containers"][0]["lifecycle"]["preStop"]["exec"]["command"][1])
    assert pod["spec"]["terminationGracePeriodSeconds"] > pause + read_settings().shutdown_timeout


def test_the_job_promotes_what_it_trained(job_pod):
    (train,), (promote,) = job_pod["spec"]["initContainers"], job_pod["spec"]["containers"]
    assert str(parsed(train).out) == str(parsed(promote).candidate)


def test_alerts_and_dashboard_name_only_metrics_that_exist(repository, resources):
    dashboard = json.loads((repository / "k8s/monitoring/dashboard.json").read_text())
    named = re.findall(r"brushprint_\w+", json.dumps([dashboard, resources["PrometheusRule"]]))
    existing = {
        family.name
        for metric in vars(metrics).values()
        if isinstance(metric, metrics.Counter | metrics.Gauge | metrics.Histogram)
        for family in metric.describe()
    }
    assert named
    assert {re.sub("_(total|bucket|count)$", "", name) for name in named} <= existing
