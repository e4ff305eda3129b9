"""Playing: the games, the rooms, and the pages and sockets that lead to them."""

import site_config.old_names  # noqa: F401 (importing it is what makes released names work)
