from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def case_page(request: HttpRequest, case_id: str = "") -> HttpResponse:
    return render(request, "desk/base.html")
