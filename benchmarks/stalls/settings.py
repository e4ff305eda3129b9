"""The site's own settings, except that the benchmark says when a sweep begins."""

from site_config.settings import *  # noqa: F403
from site_config.settings import SITE_JOBS

del SITE_JOBS["play.tables.housekeeping.delete_expired"]
SITE_JOBS["benchmarks.stalls.jobs.run_if_asked"] = 1
