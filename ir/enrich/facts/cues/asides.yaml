# Words that are not about the report's own event. `reach` says how much is left unread:
# the phrase, the rest_of_sentence, the sentence or the rest_of_text.
cues:
  name_of_a_unit:
    pattern:
      - (delegacia|delegad[oa]|divisao|departamento|setor|nucleo|vara|batalhao|coordenadoria)( [a-z]+)? d[eao]s? ((repressao|combate|investigac[a-z]+) (a|ao|aos|as|de) )?(homicidios?|furtos?( e roubos?)?|roubos?( e furtos?)?|estelionatos?|entorpecentes|(pessoas )?desaparecid[oa]s|(delitos|acidentes) de transito|trafico|narcotrafico)( de (veiculos|cargas))?
      - combate a incendios? florestais|(caminhao|viatura) de combate a incendios?|operacao lei seca
    reach: phrase
    yes: [A Delegacia de Furtos e Roubos de Cargas investiga, Divisão de Homicídios]
    no: [O homicídio foi no Centro]
  figure_of_speech:
    pattern:
      - mata[- ](leao|burro|atlantica)|(area|regiao|meio|trecho|faixa) d[ea] mata|(na|uma|da|a|em|pela) mata(?! (a|o|uma?) )|ponto morto
      - pres[oa]s?( [a-z]+)? (as|nas|entre|sob|embaixo|debaixo|pelo cinto|ao cinto|n[oa]s? (veiculo|carro|cabine|escombros|elevador|congestionamento|transito|lama|galhos)|a cintura|na cintura)(?! (\d|proximidades|imediacoes|margens|primeiras|ultimas))
      - fic(a|am|ou|aram|ando|ado|ar)( [a-z]+)? pres[oa]s? (n[oa]s?|em|dentro)(?! (cadeia|delegacia|presidio|flagrante))
      - (fingiu|fingir|fingindo|fez)(-se)? de mort[oa]|(ameac[a-z]+|jurad[oa]|risco|perigo) de (morte|morrer|vida)|pena de morte
      - corpo (de bombeiros?|de delito|docente|clinico)|marca a fogo|(rouba|roubou|roubam|roubaram) a cena|bairro (de |dos )?afogados|(mata|matar|matou) (a|as) (saudades?|sede|fome|charada)|(de|com) arma de fogo(?= (nao|ou) )
    reach: phrase
    yes: [morreu preso às ferragens, em uma área de mata, sem risco de morte]
    no: [foi preso às 10h, Acidente mata dois]
  criminal_record:
    pattern:
      - (ja )?(tinha|tem|tinham|possui|possuia|possuiam|possuem|com|acumula|contava com)( [a-z]+){0,2} (passage(m|ns)|antecedentes?|ficha|historico|registros? (policia|crimina)[a-z]+|anotacoes)
      - ja (havia|haviam|tinha|tinham|foi|foram|esteve|estivera) (sido )?(pres|detid|condenad|investigad|indiciad|balead|vitima|alvo|denunciad)[a-z]*
      - (ja )?respondiam? (por|a|em)|ja respondem?|cumpriam? pena|(havia|tinha) (saido|deixado) (da|do|a|o) (prisao|cadeia|presidio)
    reach: rest_of_sentence
    yes: [Ele já tinha passagens por roubo, que já havia sido preso por tráfico]
    no: [Ele vai responder por roubo]
  penalty:
    pattern: (cuja|a) pena (prevista|pode|para|chega|maxima|varia)|se (for )?condenad[oa]s?
    reach: rest_of_sentence
    yes: [cuja pena chega a 15 anos]
    no: [cumpria pena em regime aberto]
  unrelated:
    pattern: nao (ve|ha|tem|teria) (ligacao|relacao) com|descart(a|ou|ada|ado|am)
    reach: rest_of_sentence
    yes: [A polícia não vê ligação com a execução, A polícia descarta latrocínio]
    no: [A polícia vê ligação com o tráfico]
  rumour:
    pattern: boatos?|desment[a-z]+|e (fake|mentira|falsa a)|fake news|nao procede|ao contrario do (que|divulgado|informado)
    reach: sentence
    yes: [O hospital desmentiu a morte]
    no: [caiu em leilão fake]
  since_corrected:
    pattern:
      - (inicialmente|a principio|mais cedo|anteriormente)[^.\n]{0,120}(?=, (mas|porem))|(cheg(ou|aram) a( ser)?|havia(m)?( sido)?) (inform|divulg|notici|fal)[a-z]+[^.,\n]*
      - e nao \d+[0-9,.]*( ?kg| quilos)
    reach: phrase
    yes: ["Inicialmente falava-se em três mortos, mas são dois", "são 80 kg, e não 90 kg"]
    no: [Inicialmente são três mortos]
  tally:
    pattern:
      - (so|somente|apenas) (n?este|n?esse|em|no) (ano|mes|20\d\d)|desde (janeiro|o (inicio|comeco) do ano)|no acumulado|mesmo periodo
      - (soma|somam|chega|chegam|ja sao|ja foram|ja (apreend|registr|contabiliz)[a-z]+|contabiliza|acumula)[^.\n]{0,90} ((n?este|n?esse|no|do) (ano|mes|semestre)|em 20\d\d)
      - (n?este ano|n?esse ano|no ano|em 20\d\d),[^.\n]{0,60} (ja|foram|soma|registrou)
      - (e|foi|este e|esta e) [oa] (\d+[oaºª°]?|segund[oa]|terceir[oa]|quart[oa]|quint[oa]|sext[oa]|setim[oa]|oitav[oa]|non[oa]|decim[oa]) [^.\n]{0,70}(ano|mes|semana|20\d\d|dias|temporada)
      - (no|do) ano passado,|(nos|nas) ultim[oa]s [a-z0-9]+ (anos|meses)
    reach: sentence
    yes: [O bairro soma 23 mortes violentas neste ano, É o terceiro assalto ao posto neste ano]
    no: [Os tabletes somam 18 quilos]
  earlier_event:
    pattern:
      - (?<![^\n.] )(na semana passada|no mes passado|em (janeiro|fevereiro|marco|abril|maio|junho|julho|agosto|setembro|outubro|novembro|dezembro|20\d\d)( de 20\d\d| deste ano| do ano passado)?|ha [a-z0-9]+ (anos|meses|semanas)),[^.\n]{0,40} (outr[oa]s?|uma?|dois|duas|tres)
      - (no|neste|nesse) mesmo (trecho|local|ponto|cruzamento|bairro),|(um|uma) outr[oa] (acidente|apreensao|crime|homicidio|assalto|incendio)
      - outr[oa] (acidente|apreensao|homicidio|assalto|incendio|afogamento)|caso (semelhante|parecido)
    reach: sentence
    yes: ["Em março, outro motociclista morreu ali", "No mesmo trecho, três pessoas morreram"]
    no: [O crime foi em março]
  next_item:
    pattern: (em |n)?outr[oa]s? (casos?|ocorrencias?)(?=[,\n ])(?<!outros casos)(?<!outras ocorrencias)|outros casos(?=\n)
    reach: rest_of_text
    yes: ["Em outra ocorrência, um jovem foi preso"]
    no: [A polícia apura outros casos na região]
