from reports.composing.composer import Composer

__all__ = ["Composer"]
