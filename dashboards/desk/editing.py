"""Forms that change something stored, and that may have been open while someone else changed it."""

from __future__ import annotations

from typing import Any

from django import forms


class EditForm(forms.BaseForm):
    """A field that the user left as it was shown takes what is stored now. List it before the form's base."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # A program posts only the values, and means all of them.
        self._knows_shown = any(key.startswith("initial-") for key in self.data)
        for field in self.fields.values():
            field.show_hidden_initial = self._knows_shown or not self.is_bound

    def full_clean(self) -> None:
        names = self.fields.keys() - self.changed_data if self._knows_shown else ()
        untouched = [self.fields[name] for name in names if not self.fields[name].disabled]
        for field in untouched:
            field.disabled = True  # Django then cleans the initial value, which was read in this request
        try:
            super().full_clean()
        finally:
            for field in untouched:
                field.disabled = False
