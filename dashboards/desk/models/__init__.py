from dashboards.desk.models.accounts import LoginAttempt, Role, Token, User
from dashboards.desk.models.audit import AuditEvent
from dashboards.desk.models.forms import SentForm
from dashboards.desk.models.searches import Judgment, SavedSearch
from dashboards.desk.models.second_factor import LoginPolicy, RecoveryCode, RequiredOf, SecondFactor

__all__ = [
    "AuditEvent",
    "Judgment",
    "LoginAttempt",
    "LoginPolicy",
    "RecoveryCode",
    "RequiredOf",
    "Role",
    "SavedSearch",
    "SecondFactor",
    "SentForm",
    "Token",
    "User",
]
