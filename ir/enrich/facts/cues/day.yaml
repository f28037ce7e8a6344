# How a report names a day. `reads` names the method of days.py that turns a match into a date. Where two
# matches overlap the first wins, and of two that start together the longer.
words:
  month: ['jan(?:eiro)?', 'fev(?:ereiro)?', 'mar(?:co)?', 'abr(?:il)?', maio?, 'jun(?:ho)?', 'jul(?:ho)?',
    'ago(?:sto)?', 'set(?:embro)?', 'out(?:ubro)?', 'nov(?:embro)?', 'dez(?:embro)?']
  whole_month: [janeiro, fevereiro, marco, abril, maio, junho, julho, agosto, setembro, outubro, novembro,
    dezembro]
  day_number: ['3[01]', '[12]\d', '0?[1-9]']
  day_in_words: [primeiro, 'vinte e (?:um|dois|tres|quatro|cinco|seis|sete|oito|nove)', trinta e um, '(?!uma?\b|duas\b|\d)<few>']
  part: [madrugada, madruga, manha, tarde, noite]
  this: ['[nd]?es[ts]a']
  few: ['\d\d?', uma?, dois, duas, tres, quatro, cinco, seis, sete, oito, nove, dez, onze, doze, treze,
    quatorze, catorze, quinze, dezesseis, dezessete, dezoito, dezenove, vinte, trinta]
  not_a_street: ['(?<!rua )(?<!avenida )(?<!av\. )(?<!av )(?<!praca )(?<!travessa )']
  not_a_place: ['(?<!bairro )(?<!vila )(?<!parque )(?<!jardim )(?<!colegio )(?<!escola )(?<!assentamento )']
  night_of: ['(?:madrugada|noite|virada) de(?:st[ae])? ']
  into: ['(?:para|pra|p/) (?:est[ae] |[oa] )?']
  feira: ['[ªa]?(?:[- ]?feira)?']
  bracketed: [' \((?P<number><day_number>)[ºo°]?\)']
  its_number: ['<before_number>(?P<number><day_number>)[ºo°]?(?![\d/h:]|\.\d| de <month>\b)\)?']
  before_number: ['\.? ?\((?:dia )?', ',? dia ', ', (?=\d\d?[,.](?!\d))']
  its_year: [' de (?P<year>(?:19|20)\d\d)', ' d[oe] (?P<last_year>ano passado)']
  day_name: [sabado, domingo, sexta, 'terca(?! parte)', '(?:segunda|quarta|quinta)(?=<after_a_day>| feira)', sab,
    '(?:seg|ter|qua|qui|sex|dom)(?=\.? ?\(\d)', '[2-6](?=[ªa][- ]feira)']
  past: [' passad[oa]', ' retrasad[oa]', ' da semana passada', ' ultim[oa](?=[,.])']
  # What may follow "segunda" when it is a day, and not the second of something.
  after_a_day: ['\s*(?:[^\w\s]|$)', '\n', ' <small_word>\b']
  small_word: [em, 'numa?', 'n[oa]s?', '[ao]s?', por, 'pel[oa]', 'de (?:manha|tarde|noite|madrugada)',
    'd[ao] semana', e, que, quando, apos, depois, durante, um, uma, com, para, pra, passada, retrasada,
    ultima, cedo, dia, foi, ao, entre, perto, dentro, enquanto, dois, duas, tres, mais, q, c, la, \d+]
  suffering: [ser, ter sido, sofrer, levar, crime, acidente, ataque, atentado, homicidio, assassinato,
    assalto, roubo, incendio, desaparec\w+, sumi\w+, afoga\w+, batida, tragedia, morte, matar]
  lasted: [ha, havia, faz, fazia, completa, completou, apos, depois de]
  about: [cerca de, mais de, quase, pouco mais de]
cues:
  overnight:
    pattern: '<night_of>(?:<weekday>|ontem)<feira>(?: \(\w+\))? <into>(?P<day><weekday>|hoje)<feira><bracketed>?'
    reads: overnight
    yes: [na madrugada de sábado para domingo, na noite de sexta (6) para sábado (7)]
    no: [de sábado para cá]
  weekday:
    pattern: (?P<day><day_name>)<feira><its_number>?(?P<past><past>)?
    reads: weekday
    yes: [nesta quarta-feira (4), na noite de sábado, "na segunda, em Irati", roubada terça na 116, "domingo, dia 8"]
    no: [pela segunda vez, a quinta vítima, a terça parte]
  numeric:
    pattern: (?<![/.,:-])(?<!km )(?P<number><day_number>)[ºo°]?(?:/|(?=[.-]\d\d[.-]\d\d)[.-])(?P<month>1[0-2]|0?[1-9]|<month>)(?:[/.-](?P<year>(?:20)?\d\d))?(?![/\d]| d[aeo]s? (?:pena|carga))
    reads: calendar
    yes: [Em 05/11, 07/11/2026, 7.11.26, 12/nov]
    no: [BO 2026/1234567, calibre 7.62, Lei 11.343/06]
  iso:
    pattern: (?P<year>20\d\d)-(?P<month>\d\d)-(?P<number>\d\d)
    reads: calendar
    yes: [2026-11-07]
    no: [2026-1107]
  military:
    pattern: (?P<number>[0-3]\d)(?:\d{4})? ?(?P<month>jan|fev|mar|abr|mai|jun|jul|ago|set|out|nov|dez)( ?(?P<year>(?:20)?\d\d))?
    reads: calendar
    yes: [07NOV26, 072145NOV2026, em 02 JUN]
    no: [07NOVOS]
  written:
    pattern: '<not_a_street><not_a_place>(?:dia )?(?P<number><day_number>|((?<=dia )|(?<=\bno ))<day_in_words>)[ºo°]? de (?P<month><whole_month>)<its_year>?'
    reads: calendar
    yes: [em 6 de novembro, dia 1º de janeiro de 2025]
    no: [Rua 15 de Novembro, em Primeiro de Maio]
  day_of_month:
    pattern: dia (?P<number><day_number>|(?><day_in_words>\b)(?! (?!apos|depois)[a-z]{3,}s\b))[ºo°]?(?![/\d]|[.-]\d| de <month>\b)(?P<last_month> do mes passado)?
    reads: calendar
    yes: [no último dia 7, dia 30 do mês passado, no dia vinte e sete]
    no: [dia 40, dia 07/11, no mesmo dia dois homens]
  first_of_the_month:
    pattern: (?P<number>primeiro) dia d(?:o|este) mes
    reads: calendar
    yes: [no primeiro dia do mês]
    no: [no primeiro dia de buscas]
  nth_weekday:
    pattern: (?P<nth>primeir|segund|terceir)[oa] (?P<day><weekday>)<feira> d(?:o|este) mes
    reads: nth_weekday
    yes: [no segundo domingo do mês]
    no: [no segundo domingo de provas]
  mothers_day: {pattern: dia das maes, reads: nth_weekday, date: segund domingo 5, yes: [no Dia das Mães], no: [a dor das mães]}
  fathers_day: {pattern: dia dos pais, reads: nth_weekday, date: segund domingo 8, yes: [no Dia dos Pais], no: [a casa dos pais]}
  ash_wednesday: {pattern: 'quarta(?:-feira)? de cinzas', reads: from_easter, days: -46, yes: [na Quarta-Feira de Cinzas], no: [virou cinzas]}
  good_friday: {pattern: 'sexta(?:-feira)? (?:santa|da paixao)', reads: from_easter, days: -2, yes: [na Sexta-Feira Santa], no: [Santa Casa]}
  easter: {pattern: '(?:domingo|<part>|dia|almoco) de pascoa', reads: from_easter, days: 0, yes: [no domingo de Páscoa], no: [ovos de Páscoa]}
  corpus_christi: {pattern: '(?:dia|feriado|<part>) de corpus christi', reads: from_easter, days: 60, yes: [no feriado de Corpus Christi], no: [habeas corpus]}
  valentines: {pattern: dia dos namorados, reads: calendar, date: 12/6, yes: [no Dia dos Namorados], no: [briga de namorados]}
  christmas_eve:
    pattern: (?:vespera|noite|ceia) d[eo] natal
    reads: calendar
    date: 24/12
    yes: [na véspera de Natal]
    no: [em Natal]
  christmas:
    pattern: (?:dia|madrugada|manha|tarde|feriado) d[eo] natal|no natal
    reads: calendar
    date: 25/12
    yes: [no dia de Natal]
    no: [em Natal]
  new_years_eve:
    pattern: (?:vespera|noite) d[eo] (?:ano[- ]novo|reveillon)|ultim[oa] (?:dia|noite) do ano
    reads: calendar
    date: 31/12
    yes: [na véspera do Ano-Novo]
    no: [carro do ano]
  new_year:
    pattern:
      - (?:dia|madrugada|manha|tarde|primeiras horas|primeiros minutos) d[eo] (?:ano[- ]novo|reveillon)
      - 'primeir[oa]s? (?:dia|madrugada|horas|minutos) do ano|(?:apos|depois d)(?: )?a virada'
    reads: calendar
    date: 1/1
    yes: [no primeiro dia do ano, logo após a virada]
    no: [primeiro do ano]
  all_souls:
    pattern: (?:dia|feriado|<part>) de finados
    reads: calendar
    date: 2/11
    yes: [na tarde de Finados]
    no: [os finados]
  black_awareness:
    pattern: (?:dia|feriado) da consciencia negra
    reads: calendar
    date: 20/11
    yes: [no Dia da Consciência Negra]
    no: [sem consciência]
  republic:
    pattern: feriado da (?:proclamacao|republica)
    reads: calendar
    date: 15/11
    yes: [no feriado da Proclamação da República]
    no: [Avenida República]
  childrens_day:
    pattern: dia das criancas|(?:dia|feriado) de nossa senhora aparecida
    reads: calendar
    date: 12/10
    yes: [no Dia das Crianças]
    no: [mãe das crianças]
  independence:
    pattern: (?:dia|feriado) da independencia
    reads: calendar
    date: 7/9
    yes: [no feriado da Independência]
    no: [Jardim Independência]
  labour_day:
    pattern: (?:dia|feriado) do trabalh(?:o|ador)
    reads: calendar
    date: 1/5
    yes: [no Dia do Trabalhador]
    no: [Hospital do Trabalhador]
  tiradentes:
    pattern: (?:dia|feriado) de tiradentes
    reads: calendar
    date: 21/4
    yes: [no feriado de Tiradentes]
    no: [Avenida Tiradentes]
  before_yesterday:
    pattern: ante-?ontem|antes de ontem|antiontem
    reads: days_back
    days: 2
    yes: [anteontem]
    no: [ontem]
  yesterday:
    pattern:
      - '(?:ontem|ont|ontm)(?:,? <weekday><feira>)?<bracketed>?'
      - noite passada|ultima noite
    reads: days_back
    days: 1
    yes: [na tarde de ontem, ontem (19), na noite passada]
    no: [anteontem]
  today:
    pattern:
      - '(?:hoje|hj)(?! (?:em dia|(?:com|tem) \d+ anos))(?:,? <weekday><feira>)?<bracketed>?'
      - (?:<this>|na presente) data|<this> <part>(?! de(?:st[ae])? <weekday>)
      - (?:ultima madrugada|madrugada passada)
    reads: this_day
    yes: [hoje cedo, essa madruga, nesta manhã]
    no: [hoje em dia, nesta manhã de sábado]
  just_now:
    pattern:
      - (?:agora |agr )?(?:ha|a) pouco(?! (?:mais|menos|tempo))
      - (?:agora|agr) (?:pouco|mesmo|cedo|(?:de|a|pela|no (?:fim|final|inicio|comeco) da) <part>)
      - agorinha|agr|n?es[ts]e (?:momento|instante)
      - (?:ha|faz) (?:instantes|\dh|(?:poucos|alguns|\d+) minutos|(?:cerca de )?(?:meia|<few>) (?:horas?|hrs?))
      - agora(?= (?:na|no|em) |[,.!])(?<!ate agora)(?<!por agora)(?<!e agora)
      - acab(?:a|ou|aram) de (?!confirmar|divulgar|informar|prender)\w+[aei]r
    reads: just_now
    yes: [agora há pouco, virou na 376 agr, neste momento]
    no: [há pouco mais de um ano]
  ago:
    pattern:
      - <lasted> (?:exatamente |exatos |exatas )?(?P<count><few>) (?P<unit>dias?|semanas?|noites)(?! (?:de viagem|de festa|de investigac))
      - (?P<count_>\d\d?|<few>) (?P<unit_>dias?|semanas?) (?:atras|(?:apos|depois d[eoa]) ?(?:[oa] )?<suffering>)
    reads: ago
    yes: [há três dias, há exatamente uma semana, dez dias depois do crime, após oito dias na UTI]
    no: [há três anos, há cerca de dez dias]
  earlier:
    pattern: (?:[nd]o dia|[nd]a <part>) anterior|na vespera(?! d)|(?P<count><few>) dias? antes(?! d[eoa])
    reads: earlier
    yes: [na noite anterior, dois dias antes]
    no: [na véspera do jogo]
  long_ago:
    pattern:
      - (?:em|desde|(?:inicio|comeco|fim|final|meados|mes) de) (?:<whole_month>|(?:19|20)\d\d)
      - (?:n[oa]|desde [oa]|d[oa]) (?:(?:ano|mes|semana) (?:passad|retrasad)[oa]|ultim[oa] (?:ano|mes|semana))
      - (?:ha|havia) (?:<about> <few> (?:dias|semanas?)|(?:cerca de |mais de |quase )?(?:<few>|alguns) (?:mes|meses|anos?))
      - (?:fim|final) de semana
    reads: vague
    yes: [em outubro, em 2019, no mês passado, há dois anos, no fim de semana]
    no: [em novembrino, há dois dias]
