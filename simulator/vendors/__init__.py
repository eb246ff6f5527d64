from simulator.vendors.errors import Fault
from simulator.vendors.service import Vendors, simulated_vendors

__all__ = ["Fault", "Vendors", "simulated_vendors"]
