from council.roster.files import RosterError, load_roster, parse_roster, roster_path
from council.roster.schema import Model, Roster, Vendor

__all__ = ["Model", "Roster", "RosterError", "Vendor", "load_roster", "parse_roster", "roster_path"]
