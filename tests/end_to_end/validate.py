"""Usage: validate.py SCHEMA FILE...  Exits 1 if a JSON or TOML file does not fit the JSON Schema."""

import json
import sys
from pathlib import Path

import tomli
from jsonschema import exceptions, validators

schema = json.loads(Path(sys.argv[1]).read_text())
validator = validators.validator_for(schema)
validator.check_schema(schema)
for path in map(Path, sys.argv[2:]):
    parse = tomli.loads if path.suffix == ".toml" else json.loads
    if error := exceptions.best_match(validator(schema).iter_errors(parse(path.read_text()))):
        sys.exit(f"{path}: {list(error.absolute_path)}: {error.message}")
