"""The manifests against a real API server, and the alerts against promtool."""

import json
import secrets
import shutil
import socket
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest
import yaml

from scripts.live_service import wait_until

pytestmark = pytest.mark.slow


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@pytest.fixture(scope="module")
def kubectl(program, tmp_path_factory):
    """kubectl for a fresh etcd and kube-apiserver on loopback, and for no other cluster."""
    folder, token, port = tmp_path_factory.mktemp("cluster"), secrets.token_hex(), free_port()
    store, peer = (f"http://127.0.0.1:{free_port()}" for _ in range(2))
    (folder / "tokens.csv").write_text(f"{token},check,check,system:masters\n")
    (folder / "kubeconfig").touch()
    subprocess.run([program("openssl"), "genrsa", "-out", folder / "key.pem"], check=True)
    etcd = [
        program("etcd"),
        f"--listen-client-urls={store}",
        f"--advertise-client-urls={store}",
        f"--listen-peer-urls={peer}",
        f"--initial-advertise-peer-urls={peer}",
        f"--initial-cluster=default={peer}",
    ]
    api_server = [
        program("kube-apiserver"),
        f"--etcd-servers={store}",
        f"--secure-port={port}",
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",
        "--cert-dir=.",
        "--token-auth-file=tokens.csv",
        "--service-account-issuer=check",
        "--service-account-key-file=key.pem",
        "--service-account-signing-key-file=key.pem",
        "--service-cluster-ip-range=10.0.0.0/24",
    ]
    client = [
        program("kubectl"),
        f"--kubeconfig={folder}/kubeconfig",
        f"--cache-dir={folder}/cache",
        f"--server=https://127.0.0.1:{port}",
        f"--certificate-authority={folder}/apiserver.crt",
        f"--token={token}",
    ]

    def run(*words, given=None):
        return subprocess.run([*client, *words], input=given, capture_output=True, text=True)

    with ExitStack() as running, (folder / "log").open("w") as log:
        for command in (etcd, api_server):
            server = running.enter_context(subprocess.Popen(command, cwd=folder, stderr=log))
            running.callback(server.kill)
        wait_until(lambda: run("get", "--raw=/readyz").returncode == 0, 120)
        yield run


@pytest.fixture(scope="module")
def dry_run(kubectl, repository):
    assert kubectl("apply", "-f", repository / "k8s/base/namespace.yaml").returncode == 0
    for kind in ("ServiceMonitor", "PrometheusRule"):
        assert kubectl("apply", "-f", "-", given=json.dumps(operator_kind(kind))).returncode == 0
    assert kubectl("wait", "--for=condition=Established", "crd", "--all").returncode == 0
    options = ("--dry-run=server", "--validate=strict", "--warnings-as-errors")
    return lambda folder: kubectl("apply", *options, "-k", folder)


def operator_kind(kind):
    """A stand-in for one of the Prometheus Operator's definitions: it accepts any content."""
    plural, anything = f"{kind.lower()}s", {"x-kubernetes-preserve-unknown-fields": True}
    schema = {"openAPIV3Schema": {"type": "object", **anything}}
    return {
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": {"name": f"{plural}.monitoring.coreos.com"},
        "spec": {
            "group": "monitoring.coreos.com",
            "scope": "Namespaced",
            "names": {"kind": kind, "plural": plural},
            "versions": [{"name": "v1", "served": True, "storage": True, "schema": schema}],
        },
    }


def edited_copy(repository, folder, name, old, new):
    path = shutil.copytree(repository / "k8s", folder / "k8s") / name
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    return folder / "k8s"


def test_the_api_server_accepts_the_manifests(dry_run, repository):
    applied = dry_run(repository / "k8s")
    assert applied.returncode == 0, applied.stderr
    assert "cronjob.batch/brushprint-retrain" in applied.stdout


def test_the_api_server_accepts_them_with_monitoring(dry_run, repository, tmp_path):
    edit = ("kustomization.yaml", "# - monitoring", "- monitoring")
    applied = dry_run(edited_copy(repository, tmp_path, *edit))
    assert applied.returncode == 0, applied.stderr
    assert "configmap/brushprint-dashboard" in applied.stdout


def test_the_dry_run_notices_a_pod_that_is_not_restricted(dry_run, repository, tmp_path):
    edit = ("base/deployment.yaml", "PrivilegeEscalation: false", "PrivilegeEscalation: true")
    applied = dry_run(edited_copy(repository, tmp_path, *edit))
    assert applied.returncode != 0
    assert "PodSecurity" in applied.stderr


def test_alerts_fire_when_they_should(program, repository, tmp_path):
    alerts = yaml.safe_load((repository / "k8s/monitoring/alerts.yaml").read_text())
    (tmp_path / "rules.yaml").write_text(yaml.safe_dump(alerts["spec"]))
    cases = shutil.copy(Path(__file__).with_name("alert_cases.yaml"), tmp_path)
    subprocess.run([program("promtool"), "test", "rules", cases], check=True)


def test_the_dashboards_queries_are_valid(program, repository, tmp_path):
    dashboard = json.loads((repository / "k8s/monitoring/dashboard.json").read_text())
    rules = [
        {"record": f"panel_{panel['id']}_{query['refId']}", "expr": expression}
        for panel in dashboard["panels"]
        for query in panel["targets"]
        for expression in [query["expr"].replace("$__rate_interval", "5m")]
    ]
    (tmp_path / "rules.yaml").write_text(json.dumps({"groups": [{"name": "all", "rules": rules}]}))
    subprocess.run([program("promtool"), "check", "rules", tmp_path / "rules.yaml"], check=True)
