"""Start MedEval. With no arguments, or with a file, the window opens."""

import sys

if __name__ == "__main__":
    try:
        from medeval_gui.tables.read import workbook_reader

        if sys.argv[1:] == [workbook_reader.ARGUMENT]:  # a frozen program is its own child process
            sys.exit(workbook_reader.main())
        from medeval_gui.cli import main
    except KeyboardInterrupt:  # before `main` could catch it
        sys.exit(130)
    sys.exit(main())
