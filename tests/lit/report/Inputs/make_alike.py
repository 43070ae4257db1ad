"""make_alike.py FINDINGS: drops each finding's title, and says that all may be the same bug."""

import json
import sys
from pathlib import Path

records = sorted(Path(sys.argv[1]).glob("*/finding.json"))
for path in records:
    record = json.loads(path.read_text())
    del record["title"]
    record["may_be_same_as"] = [other.parent.name for other in records if other != path]
    path.write_text(json.dumps(record))
