from tests.simulators.stand import stand

__all__ = ["stand"]
