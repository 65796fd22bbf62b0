import sys

from medeval_gui.cli import main

sys.exit(main())
