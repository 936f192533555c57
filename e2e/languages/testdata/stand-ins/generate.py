"""generate.py DIR: writes stand-ins for Pulumi's SDKs for Python, C# and Java, with the types in schema.json.

They have the real SDKs' names and signatures for what the programs use, and print each resource as a line of JSON.
"""
import json
import pathlib
import re
import shutil
import sys

here, out = pathlib.Path(__file__).parent, pathlib.Path(sys.argv[1])
schema = json.loads((here / "schema.json").read_text())
shutil.copytree(here, out, dirs_exist_ok=True)


def write(name, text):
    (out / name).parent.mkdir(parents=True, exist_ok=True)
    (out / name).write_text(text)


def csharp(module, name, fields):
    def member(key, kind):
        element = kind.removeprefix("[]")
        element = element if element.islower() else f"Inputs.{element}Args"
        key = key[0].upper() + key[1:]
        if kind == "map":
            return f"public InputMap<string> {key} {{ get; set; }} = new();"
        if kind.startswith("[]"):
            return f"public InputList<{element}> {key} {{ get; set; }} = new();"
        return f"public Input<{element}> {key} {{ get; set; }}"

    code = f"namespace Pulumi.Aws.{module};\npublic sealed class {name}Args {{ {' '.join(map(member, fields, fields.values()))} }}\n"
    if "." not in module:
        code += f"""public class {name} : CustomResource {{
            public {name}(string name, {name}Args args = null, CustomResourceOptions options = null) : base(name, args ?? new(), options) {{ }} }}"""
    write(f"csharp/{name}.cs", code)


def java(module, name, fields):
    package = f"com.pulumi.aws.{module.lower()}"

    def methods(key, kind):
        element = kind.removeprefix("[]")
        element = {"string": "String", "int": "Integer", "double": "Double", "bool": "Boolean", "map": "java.util.Map<String, String>"}.get(
            element, f"{package}.inputs.{element}Args")
        types = [f"java.util.List<{element}>", f"{element}..."] if kind.startswith("[]") else [element]
        return "".join(f'public Builder {key}({t} value) {{ args.put("{key}", value); return this; }}\n' for t in types)

    folder = "java/" + package.replace(".", "/")
    write(f"{folder}/{name}Args.java", f"""package {package};
        public final class {name}Args extends java.util.HashMap<String, Object> {{
            public static Builder builder() {{ return new Builder(); }}
            public static final class Builder {{
                private final {name}Args args = new {name}Args();
                {"".join(map(methods, fields, fields.values()))}
                public {name}Args build() {{ return args; }} }} }}""")
    if "." not in module:
        write(f"{folder}/{name}.java", f"""package {package};
            import com.pulumi.resources.*;
            public class {name} extends CustomResource {{
                public {name}(String name) {{ this(name, new {name}Args()); }}
                public {name}(String name, {name}Args args) {{ this(name, args, CustomResourceOptions.builder().build()); }}
                public {name}(String name, {name}Args args, CustomResourceOptions options) {{ super(name, args, options); }} }}""")


for full, fields in schema.items():
    csharp(*full.rsplit(".", 1), fields)
    java(*full.rsplit(".", 1), fields)

snake = {full: {re.sub("[A-Z]", r"_\g<0>", key).lower(): [key, kind] for key, kind in fields.items()} for full, fields in schema.items()}
write("python/pulumi_aws.py", f"import pulumi\nglobals().update(pulumi.modules({snake!r}))\n")
