"""Settings and wiring."""

import site_config.old_names  # noqa: F401 (importing it is what makes released names work)
