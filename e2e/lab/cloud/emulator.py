"""emulator.py ACCOUNT FOLDER: serves an emulated AWS account at $AWS_ENDPOINT_URL.

Prints a line once the account's resources exist. FOLDER gets two files:

ids.json   the present id for each id in the recorded cases
calls.log  "read ACTION" or "write ACTION" for each later request
"""

import io
import json
import logging
import os
import pathlib
import re
import sys
import threading
import urllib.parse

from moto.moto_api._internal import mock_random
from moto.server import DomainDispatcherApplication, create_backend_app
from werkzeug.serving import make_server
from werkzeug.wrappers import Request, Response

import heron
import larkspur
import wren

ACCOUNTS = {"heron": heron.create, "larkspur": larkspur.create, "wren": wren.create}
READS = ("Describe", "List", "Get", "GET ", "HEAD ")

GROUP_DEFAULTS = (
    b"<AvailabilityZoneDistribution>"
    b"<CapacityDistributionStrategy>balanced-best-effort</CapacityDistributionStrategy>"
    b"</AvailabilityZoneDistribution>"
    b"<CapacityReservationSpecification>"
    b"<CapacityReservationPreference>default</CapacityReservationPreference>"
    b"</CapacityReservationSpecification>"
)
SERVICE_DEFAULTS = b'"deploymentConfiguration": {"maximumPercent": 200, "minimumHealthyPercent": 100}, '

# Where moto's answer is not that of AWS, the provider plans updates that no user would see.
# Each action has a pattern, and what replaces it in the answer.
CORRECTIONS = {
    "DescribeAutoScalingGroups": (rb"(?<=</CapacityRebalance>)", GROUP_DEFAULTS),
    "DescribeDBClusters": (rb"<ScalingConfigurationInfo(/>|>\s*</ScalingConfigurationInfo>)", b""),
    "DescribeServices": (rb'(?="serviceArn")', SERVICE_DEFAULTS),
}


def action_of(request):
    """Names a request of the JSON, query or REST protocol, and leaves its body to be read again."""
    body = request.get_data()
    request.environ["wsgi.input"] = io.BytesIO(body)
    if target := request.headers.get("X-Amz-Target"):
        return target.rpartition(".")[2]
    if action := urllib.parse.parse_qs(body.decode(errors="replace")).get("Action"):
        return action[0]
    return f"{request.method} {request.path}"


class Cloud:
    """moto as a WSGI application that logs its calls."""

    def __init__(self):
        self.moto = DomainDispatcherApplication(create_backend_app)
        self.calls = None
        self.busy = threading.Lock()  # moto is not made for two requests at once

    def __call__(self, environ, start_response):
        action = action_of(Request(environ))
        if self.calls:
            self.calls.write(f"{'read' if action.startswith(READS) else 'write'} {action}\n".encode())
        with self.busy:
            if action not in CORRECTIONS:
                return self.moto(environ, start_response)
            response = Response.from_app(self.moto, environ)
        response.set_data(re.sub(*CORRECTIONS[action], response.get_data()))
        return response(environ, start_response)


def main(account, folder):
    if account not in ACCOUNTS:
        sys.exit(f"there is no account {account!r}; choose from {', '.join(ACCOUNTS)}")
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    endpoint = urllib.parse.urlsplit(os.environ["AWS_ENDPOINT_URL"])
    cloud = Cloud()
    server = make_server(endpoint.hostname, endpoint.port, cloud, threaded=True)
    serving = threading.Thread(target=server.serve_forever, daemon=True)
    serving.start()

    mock_random.seed(42)
    (folder / "ids.json").write_text(json.dumps(ACCOUNTS[account]()))
    cloud.calls = (folder / "calls.log").open("ab", buffering=0)
    print("ready", flush=True)
    sys.stdout = sys.stderr  # nobody reads the pipe after that line
    serving.join()


if __name__ == "__main__":
    main(sys.argv[1], pathlib.Path(sys.argv[2]))
