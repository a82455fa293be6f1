"""`python -m loader` is the `ontoload` command."""

from loader.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
