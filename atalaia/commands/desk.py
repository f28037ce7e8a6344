"""`atalaia desk`: the analysts' web application and its accounts."""

from __future__ import annotations

import signal
import sys
from contextlib import closing
from typing import Annotated

import typer

from atalaia.config.durations import parse_duration
from atalaia.console import console
from atalaia.context import Context
from atalaia.desk import open_desk
from dashboards.desk.server import listen
from ir.errors import InputError

app = typer.Typer(help="Serve the analyst's desk and manage its accounts.", no_args_is_help=True)

Username = Annotated[str, typer.Argument(help="The name typed at the login.")]


@app.command()
def serve() -> None:
    """Serve the desk until stopped. The first start creates the account 'admin' and prints its password."""
    context = Context.load()
    context.rules()  # a mistake in topics.yaml is told now, not on an analyst's page
    options = context.settings.desk
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with context.engine(required=False) as engine:
        open_desk(context, engine)
        from dashboards.desk.accounts import FIRST_ADMIN, create_first_admin

        # The port is taken first, so that the password is not spent on a start that fails.
        with closing(listen(options)) as server:
            if password := create_first_admin():
                _print_login(FIRST_ADMIN, password)
            console.print(f"The desk is at {options.url}/")
            server.run()


@app.command("reset-password")
def reset_password(username: Username = "admin") -> None:
    """Give an account a new random password, reactivate it and lift its lockout."""
    open_desk(Context.load())
    from dashboards.desk import accounts

    _print_login(*accounts.reset_password(username))


@app.command("reset-second-factor")
def reset_second_factor(username: Username) -> None:
    """Remove an account's second factor and end its sessions, as after a lost phone."""
    open_desk(Context.load())
    from dashboards.desk import accounts

    had_one = accounts.reset_second_factor(username)
    console.print("The second factor was removed." if had_one else "That account has no second factor.")


@app.command("add-user")
def add_user(
    username: Username,
    admin: Annotated[bool, typer.Option("--admin", help="May manage accounts and alert channels.")] = False,
) -> None:
    """Create an account and print its random password."""
    open_desk(Context.load())
    from dashboards.desk import accounts

    _print_login(*accounts.add_user(username, is_admin=admin))


@app.command("add-token")
def add_token(
    username: Username = "admin",
    name: Annotated[str, typer.Option(help="What the token is for, as its owner will see it.")] = "script",
    expires: Annotated[
        str | None, typer.Option(help="How long it lasts, like 90d. By default, for ever.")
    ] = None,
) -> None:
    """Print a new API token for an account."""
    try:
        lasts = None if expires is None else parse_duration(expires)
    except ValueError as error:
        raise InputError(f"--expires: {error}") from None
    open_desk(Context.load())
    from dashboards.desk import accounts

    print(accounts.add_token(username, name, lasts))


@app.command("revoke-tokens")
def revoke_tokens(username: Username) -> None:
    """Revoke every API token of an account."""
    open_desk(Context.load())
    from dashboards.desk import accounts

    console.print(f"Tokens revoked: {accounts.revoke_tokens(username)}")


def _print_login(username: str, password: str) -> None:
    # Printed and not logged, so that it stays out of the log files.
    print(f"Desk login (shown only this once)\n  user: {username}\n  password: {password}", flush=True)
