"""Settings, one module per subject. docs/configuration.md lists what the environment can set."""

from marketdaily.settings.accounts import *
from marketdaily.settings.audits import *
from marketdaily.settings.console import *
from marketdaily.settings.core import *
from marketdaily.settings.council import *
from marketdaily.settings.editions import *
from marketdaily.settings.feeds import *
from marketdaily.settings.logs import *
from marketdaily.settings.mail import *
from marketdaily.settings.security import *
from marketdaily.settings.tasks import *
