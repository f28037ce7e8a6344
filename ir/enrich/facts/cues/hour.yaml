# The time of day, which tells "esta noite" from last night. `hour` is the earliest that the words can mean.
cues:
  clock:
    pattern:
      - (?<![/.,-])(?<!upa )(?<!por )(?<!em )(?P<hour>2[0-3]|[01]?\d)(?:h(?:s|rs?)?(?:[0-5]\d(?:min)?)?|:[0-5]\d(?:h(?:s|rs?)?)?)
      - (?:as|das) (?P<hour_>2[0-3]|[01]?\d) horas
    yes: [às 23h, por volta das 2h30, "21:45", às 18 horas]
    no: [UPA 24h, 100 km/h, por 3 horas]
  dawn:
    pattern: madrugada|madruga
    hour: 0
    yes: [de madrugada]
    no: [madrugador]
  morning:
    pattern: manha|cedo|amanhecer
    hour: 5
    yes: [pela manhã]
    no: [amanhã]
  afternoon:
    pattern: (?<!mais )tarde|meio-dia|almoco
    hour: 12
    yes: [no fim da tarde]
    no: [mais tarde]
  night:
    pattern: noite|anoitecer
    hour: 18
    yes: [à noite]
    no: [pernoite]
  unfolding:
    pattern:
      - urgente|agora|em andamento
      - (?:esta|estao|ta|tao|segue|seguem) (?:no local|a caminho|interditad[oa]s?|bloquead[oa]s?|pegando fogo)
    yes: [URGENTE, equipes estão no local]
    no: [morreu no local]
  updating:
    pattern: em atualizacao|mais (?:informacoes|detalhes) em (?:breve|instantes)
    yes: [Reportagem em atualização]
    no: [mais informações pelo 190]
