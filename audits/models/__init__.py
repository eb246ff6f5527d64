from audits.models.depth import DepthReading
from audits.models.findings import Finding
from audits.models.grades import Grade, Panel

__all__ = ["DepthReading", "Finding", "Grade", "Panel"]
