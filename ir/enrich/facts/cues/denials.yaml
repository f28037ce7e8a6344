# That there were none at all, which is more than not being told of any. Each cue is named for its field.
words:
  nobody:
    - ninguem|ngm|nenhuma? (pessoa|vitima|suspeito|ocupante|morador|envolvido|dos (ocupantes|envolvidos|suspeitos|moradores))
  there_were_no:
    - (nao|n) (houve|ha|teve|deixa|deixou|foram registrad(o|a)s)( registros? de)?( [a-z]+ (nem|ou))?|sem
cues:
  dead:
    pattern: <nobody> morreu|(obitos?|mortos) ?[:] (nenhum|nao|0+)|<there_were_no> (mort[oe]s|obitos?|vitimas? fata(l|is))
    yes: [Ninguém morreu, Não houve vítimas fatais]
    no: [Não há informações sobre mortos]
  injured:
    pattern: <nobody>( (ficou|foi|saiu|se))? (ferid[oa]|feriu|machucou)|<there_were_no> (feridos|vitimas(?! fata))|apenas danos materiais
    yes: [Ninguém ficou ferido, Não houve feridos]
    no: [A esposa não foi ferida]
  arrested:
    pattern: <nobody>( (foi|havia sido|tinha sido|acabou))? (pres|detid)[oa]|<there_were_no> (presos|detidos|prisoes)
    yes: [Ninguém foi preso, Não houve feridos nem presos]
    no: [A jovem não foi presa]
