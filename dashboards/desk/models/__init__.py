from dashboards.desk.models.accounts import LoginAttempt, Role, Token, User
from dashboards.desk.models.audit import AuditEvent
from dashboards.desk.models.forms import SentForm
from dashboards.desk.models.searches import Judgment, SavedSearch

__all__ = ["AuditEvent", "Judgment", "LoginAttempt", "Role", "SavedSearch", "SentForm", "Token", "User"]
