import os
import sys

if __name__ == "__main__":
    # `python -m` looks for modules in the working directory first, and would run a workspace's own argparse.py.
    if not sys.flags.safe_path and sys.path[0] == os.getcwd():
        del sys.path[0]
    from spellbayes.cli.main import main

    sys.exit(main())
