"""Every learner. Importing this imports them all, which a command that needs one should avoid."""

from wekatwin.learners.base import Learner
from wekatwin.schemes.registry import every

LEARNERS = every(Learner)
