import sys

from cefr_simp.cli import main

sys.exit(main())
