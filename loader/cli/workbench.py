"""The `workbench` command."""

import signal
import sys
import threading
import webbrowser
from argparse import Namespace
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from loader import UsageError
from loader.cli.console import print_lines, say
from loader.cli.inputs import check_model_name, options_of, sources_of
from loader.sources import ambiguity


def workbench(given: Namespace) -> int:
    if not all(map(find_spec, ("starlette", "uvicorn"))):
        raise UsageError("the workbench is an extra; install it in the clone with: pip install '.[workbench]'")
    from loader.workbench.project import Project
    from loader.workbench.server import listening

    check_model_name(given)
    sources = sources_of(given) if given.sources or given.from_list else []
    if any(source.location == "-" for source in sources):
        raise UsageError("the workbench reads its pages again and again, so it takes no pipe; save the page first")
    options = options_of(given)
    if ambiguous := ambiguity(options.fetch.headers, (source.location for source in sources)):
        raise UsageError(ambiguous)
    project = Project(
        sources=sources,
        from_list=given.from_list,
        ontology=list(given.ontology or ()),
        schema=given.schema,
        rules=Path(given.rules or "rules"),
        model_name=given.model,
        db=given.db,
        db_schema=given.db_schema,
        options=options,
    )
    with listening(project, given.port) as server, suppress(KeyboardInterrupt):
        for missing in server.bench.pages.missing:
            say(f"warning: {missing}")
        if server.bench.memory.recalled:
            say(f"The schema is {project.schema}, which an earlier run of the workbench made.")
        if fault := server.bench.changes.fault:
            say(f"warning: {fault}")
        signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the scratch folder is removed then too
        print_lines([server.address])
        sys.stdout.flush()
        say("The workbench is at that address. Ctrl-C stops it.")
        if not given.no_browser:  # a browser in the terminal would block
            threading.Thread(target=webbrowser.open, args=(server.address,), daemon=True).start()
        server.run()
    for step in server.bench.changes.steps:
        say(f"warning: not saved: {step.text}")
    return 0
