"""Starting the `rivercity` command."""

import gc
import sys

_INTERRUPTED = 130


def main() -> None:
    # Imports and ledgers make many objects and few cycles, so collecting often only costs time.
    gc.set_threshold(200_000)
    try:
        from narrator.cli import door
        from narrator.cli.main import build

        app = build("".join(sys.argv[1:2]))
        # On Windows, typer would take a `?` die for a wildcard.
        sys.exit(door.status_of(lambda: app(prog_name="rivercity", windows_expand_args=False)))
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)
    finally:
        gc.freeze()  # The collection on the way out would walk everything once more.


if __name__ == "__main__":
    main()
