from django.forms.renderers import DjangoTemplates


class FormRenderer(DjangoTemplates):
    """Makes `{{ form }}` and `{{ form.name.as_field_group }}` draw the desk's own fields."""

    form_template_name = "desk/forms/form.html"
    field_template_name = "desk/forms/field.html"
