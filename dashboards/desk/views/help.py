from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

EXAMPLES = (
    ("roubo carga", "Notícias com as duas palavras, ou com sinônimos delas."),
    ('"polícia rodoviária"', "A frase exata."),
    ("maconha OU cocaína", "Uma palavra ou a outra. E, OU e NÃO só valem em maiúsculas."),
    ("acidente -moto", "A primeira palavra, sem a segunda. O mesmo que NÃO moto."),
    ("(furto OU roubo) E veículo", "Parênteses combinam as partes."),
    ("trafic*", "Palavras que começam assim: tráfico, traficante…"),
    ("titulo:operação", "A palavra no título."),
    ('municipio:"Foz do Iguaçu"', "Notícias que tratam do município."),
    ("tema:homicídio", "Notícias classificadas no tema."),
    ("portal:gazeta*", "Notícias dos portais cujo nome começa assim."),
    ("tipo_de_fonte:e-mail", "Só um tipo de fonte: portal, feed, bluesky, mastodon, telegram ou e-mail."),
    ("tipo:homicídio", "Ocorrências de um tipo. Também valem tipo:tentativa, tipo:drogas, tipo:acidente…"),
    ('local:"Jardim Alvorada"', "Ocorrências no bairro ou distrito, com ou sem “Jardim” ou “Vila”."),
    ("rodovia:BR-277", "Ocorrências na rodovia. Também valem br277 e 277."),
    ('regiao:"Faixa de fronteira"', "O que aconteceu nos municípios da região."),
    ("tipo:acidente mortos:>0", "Ocorrências com mortos. Também valem 2, >=2, <5, <=5 e 2..5."),
    ("kg:>=100 presos:0", "Quilos de droga e presos. Para os feridos, feridos:>0."),
    ("golpe desde:ontem", "A partir de uma data. Também valem hoje, 24h, 7d e 01/03/2026."),
    ("data:01/03/2026..15/03/2026", "Entre duas datas."),
)


def help_page(request: HttpRequest) -> HttpResponse:
    return render(request, "desk/help.html", {"examples": EXAMPLES})
