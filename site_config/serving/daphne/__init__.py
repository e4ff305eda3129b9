"""All that reaches into Daphne, Twisted and Autobahn. Importing `server` installs Daphne's event loop.

tests/serving/test_daphne.py lists what it leans on. Run that before raising their bounds in pyproject.toml.
"""

import asyncio

import uvloop

# Daphne makes its loop as it is imported, and has no option for which kind. This one costs less CPU.
asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
