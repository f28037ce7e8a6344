# Lists that the patterns of every table may take in by <name>.
words:
  weekday: [segunda, terca, quarta, quinta, sexta, sabado, domingo]
  # Between two words of one sentence, in place of the space.
  few_words: ['( [^ .;\n]+){0,3}? ']
  some_words: ['( [^ .;\n]+){0,7}? ']
  small_number: ['\d\d?|uma?|dois|duas|tres|quatro|cinco|seis|sete|oito|nove|dez|onze|doze|treze|quinze|vinte']
  several: ['[2-9]|[1-9][0-9.]+|dois|duas|tres|quatro|cinco|seis|sete|oito|nove|dez|onze|doze|quinze|vinte']
  # Before a funeral: one that its mourner was leaving is the setting of a new event.
  not_leaving: ['(?<!sair d[eo] )(?<!saia d[eo] )(?<!saida d[eo] )(?<!voltar d[eo] )(?<!voltava d[eo] )(?<!volta d[eo] )']
  was:
    - e|sao|foi|foram|fora|era|sido|sendo|ser|serem|acab(a|am|ou|aram)|termin(a|am|ou|aram)
  died:
    - morre|morrem|morreu|morreram|mort(o|a)s?
  kills:
    - mata|matam|matou|mataram|matar|matado|matando
  jailed:
    - pres(o|a)s?|detid(o|a)s?|prende|prendem|prendeu|prenderam|autuad(o|a)s?|flagrad(o|a)s?
  seized:
    - apreen(de|dem|deu|deram|did(o|a)s?|sao|soes)|retem|reteve|retiveram|retid(o|a)s?|intercept[a-z]+
    - recolh(e|eu|eram|id(o|a)s?)|confisc[a-z]+
  a_vehicle:
    - carros?|motos?|motocicletas?|motonetas?|caminh(ao|oes)|carretas?|bitrem|onibus|van|caminhonetes?
    - camionet(e|a)s?|picapes?|veiculos?|automove(l|is)|bicicletas?|trator|ambulancia|viatura|trem|kombi|suv
  a_model:
    - gol|uno|palio|onix|hb20|corolla|civic|celta|corsa|fiesta|ka|sandero|kwid|logan|voyage|saveiro|strada|montana|toro|hilux|s10|ranger
    - amarok|fiorino|astra|vectra|cruze|prisma|siena|argo|mobi|fox|polo|golf|jetta|fusca|monza|escort|parati|renegade|compass|duster
    - creta|tracker|ecosport|kicks|biz|titan|cg|bros|xre|fazer 250|scania|volvo|sprinter|seda|utilitario|busao|escolar|furgao|coletivo
  a_partner:
    - marido|espos(o|a)|companheir(o|a)|namorad(o|a)|noiv(o|a)|convivente|amasi(o|a|ado|ada)|conjuge
