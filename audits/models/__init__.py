from audits.models.depth import DepthReading
from audits.models.findings import Finding

__all__ = ["DepthReading", "Finding"]
