"""Stands in for GitHub's `gh`. Comments are in the file $COMMENTS, and releases under $ASSETS."""

import argparse
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

parser = argparse.ArgumentParser()
parser.add_argument("words", nargs="+")
parser.add_argument("--pattern", action="append")
for flag in ("--field", "--jq", "--method", "--repo"):
    parser.add_argument(flag)
for flag in ("--clobber", "--paginate", "--silent"):
    parser.add_argument(flag, action="store_true")
request = parser.parse_intermixed_args()

if request.words[:2] == ["release", "download"]:
    for name in request.pattern:
        shutil.copy(Path(os.environ["ASSETS"], request.repo, request.words[2], name), name)
    sys.exit()

store = Path(os.environ["COMMENTS"])
comments = json.loads(store.read_text())
route = request.method, request.words[1].removeprefix("repos/team/game/issues/")
if route == (None, "7/comments"):
    subprocess.run(["jq", "--raw-output", request.jq, store], check=True)
elif route[1] == "user" or "READ_ONLY" in os.environ:
    sys.exit("HTTP 403")
else:
    body = Path(request.field.removeprefix("body=@")).read_text()
    if route == ("POST", "7/comments"):
        user = {"login": "github-actions[bot]", "type": "Bot"}
        comments.append({"id": len(comments), "user": user, "body": body})
    else:
        assert request.method == "PATCH"
        comments[int(route[1].removeprefix("comments/"))]["body"] = body
    store.write_text(json.dumps(comments))
