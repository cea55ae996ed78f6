#!/usr/bin/env python
from ripple_site.cli import main

if __name__ == "__main__":
    main()
