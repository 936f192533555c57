"""A stand-in for Pulumi's SDK."""
import collections
import dataclasses
import json
import os
import types


def get_stack():
    return os.environ["PULUMI_STACK"]


class Config:
    def get_object(self, key):
        return json.loads(json.loads(os.environ["PULUMI_CONFIG"]).get("shop:" + key, "null"))

    get_int = require_int = require_object = get_object


@dataclasses.dataclass
class ResourceOptions:
    parent: object = None
    ignore_changes: list = ()

    def merge(self, other):
        return ResourceOptions(other.parent or self.parent, [*self.ignore_changes, *other.ignore_changes])


class ComponentResource:
    def __init__(self, t, name, props=None, opts=None):
        pass


def modules(schema):
    """Returns a provider's modules, whose classes refuse a property that the schema lacks."""
    classes = {full.rsplit(".", 1)[1]: fields for full, fields in schema.items()}

    def wire(value, kind):
        if kind.startswith("[]"):
            return [wire(element, kind[2:]) for element in value]
        if kind in classes:
            return {classes[kind][key][0]: wire(member, classes[kind][key][1]) for key, member in value.items() if member is not None}
        return {key: member for key, member in value.items() if member is not None} if kind == "map" else value

    def resource(kind):
        def register(resource_name, opts=ResourceOptions(), **inputs):
            print(json.dumps({"name": resource_name, "inputs": wire(inputs, kind), "ignoreChanges": opts.ignore_changes}))
        return register

    made = collections.defaultdict(types.SimpleNamespace)
    for full in schema:
        module, *_, name = full.split(".")
        vars(made[module.lower()]).update({name + "Args": dict, name: resource(name)})
    return made
