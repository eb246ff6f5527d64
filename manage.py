#!/usr/bin/env python
from marketdaily.cli import main

if __name__ == "__main__":
    main()
