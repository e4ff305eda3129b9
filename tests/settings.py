import atexit
import os
import shutil
import tempfile

# Tests must not read or write the data of a site that runs from this checkout.
for name in ("SITE_URL", "DATABASE_URL", "REDIS_URL", "TENS_RATE_LIMITS"):
    os.environ.pop(name, None)
os.environ["TENS_DATA_DIR"] = tempfile.mkdtemp(prefix="tens-table-")
atexit.register(shutil.rmtree, os.environ["TENS_DATA_DIR"], ignore_errors=True)

from site_config.settings import *  # noqa: E402, F403
from site_config.settings import MIDDLEWARE, STORAGES  # noqa: E402

STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
# Each test client would index every static file. Tests that need those start a real server.
MIDDLEWARE.remove("servestatic.middleware.ServeStaticMiddleware")
