import sys

from pencilbadge.cli import main

sys.exit(main())
