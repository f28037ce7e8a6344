# Words that are not about the report's own event. `reach` says how much is left unread:
# the phrase, the rest_of_sentence, the rest_of_text, or the whole sentence as `background`.
words:
  a_month:
    - janeiro|fevereiro|marco|abril|maio|junho|julho|agosto|setembro|outubro|novembro|dezembro
  nth:
    - \d+[oaºª°]|(segund|terceir|quart|quint|sext|setim|oitav|non|decim|vigesim)(o|a)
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
      - pres[oa]s?( [a-z]+)? (a(?= (casco|uma?|cintura|galh[a-z]+|troncos?|pedras|raizes)\b)|(em|num|numa|n[oa]s?)( uma?)? (galh[a-z]+|comodo|banheiro|lavabo|redes?|cerca)|aos?(?! ([a-z]+[aei]r|amanhecer|meio|lado|longo|final|fim|\d))|ate (o|a) (peito|cintura|pescoco|joelho)|n[oa] <a_model>|as|nas|entre|sob(?! (escolta|custodia|suspeita|acusacao))|embaixo|debaixo|pelo cinto|ao cinto|n[oa]s? (veiculo|carro|cabine|escombros|elevador|congestionamento|transito|lama|galhos)|a cintura|na cintura)(?! (\d|proximidades|imediacoes|margens|primeiras|ultimas))
      - fic(a|am|ou|aram|ando|ado|ar)( [a-z]+)? pres[oa]s? (n[oa]s?|em|dentro)(?! (cadeia|delegacia|presidio|flagrante))
      - (fingiu|fingir|fingindo|fez)(-se)? de mort[oa]|(ameac[a-z]+|jurad[oa]|risco|perigo) de (morte|morrer|vida)|pena de morte
      - corpo (de bombeiros?|de delito|docente|clinico)|marca a fogo|(mao|maos|braco|perna|pe|dedo|cabeca|cabelo|roupa|corda|crosta|alianca|anel|remedios|medicamentos|tabletes|pacotes|corpo)s?( (?!e )[a-z]+)? pres[oa]s?(?= (a|ao|aos|as|em|n[oa]s?|com|por|para) )|(?<=\bpolicia de )pronto atendimento|(por|de) mata(?! (a|o|uma?) )|afogad[oa]s? em (dividas|contas|lagrimas|trabalho)|pente[- ]fino|execucao d[aeo]s? (obras?|servicos?|pena|projeto)|(rouba|roubou|roubam|roubaram) a cena|bairro (de |dos )?afogados|fals[oa]s? (policia(l|is)|pms?)|(como|igual|feito|cena de|parecia)( [a-z]+)? (filme|novela|guerra)|(mata|matar|matou) (a|as) (saudades?|sede|fome|charada)|(de|com) arma de fogo(?= (nao|ou) )
    reach: phrase
    yes: [morreu preso às ferragens, em uma área de mata, sem risco de morte]
    no: [foi preso às 10h, Acidente mata dois, foi levado preso a Umuarama, baleado na perna e preso em confronto]
  criminal_record:
    pattern:
      - (ja )?(tinha|tem|tinham|possui|possuia|possuiam|possuem|com|acumula|contava com)( [a-z]+){0,2} (passage(m|ns)|antecedentes?|ficha|historico|registros? (policia|crimina)[a-z]+|anotacoes)
      - ja (havia|haviam|tinha|tinham|foi|foram|esteve|estivera) (sido )?(pres|detid|condenad|investigad|indiciad|balead|vitima|alvo|denunciad)[a-z]*
      - (ja )?respondiam? (por|a|em)|ja respondem?|respondem por|(ja )?cumpri(am?|u|ram) pena|(havia|tinha) (saido|deixado) (da|do|a|o) (prisao|cadeia|presidio)
    reach: rest_of_sentence
    yes: [Ele já tinha passagens por roubo, que já havia sido preso por tráfico]
    no: [Ele vai responder por roubo]
  arrest_only_ordered:
    pattern: (decret|pedi|pede|solicit|represent|revog|neg|relax)[a-z]*( [a-z-]+){0,3} (a|pela) prisao
    reach: phrase
    yes: [A Justiça decretou ontem a prisão]
    no: [A PM efetuou a prisão]
  penalty:
    pattern: (cuja|a) pena (prevista|pode|para|chega|maxima|varia)|se (for )?condenad[oa]s?
    reach: rest_of_sentence
    yes: [cuja pena chega a 15 anos]
    no: [cumpria pena em regime aberto]
  unrelated:
    pattern: nao (ve|ha|tem|teria) (ligacao|relacao) com|(nada a ver|nao confundir) (com|c)|nao e (aquel[ea]|[oa] mesm[oa]) (caso|ocorrencia|acidente|crime|d[aeo])|descart(a|ou|ada|ado|am)|afast(a|ou) a (hipotese|suspeita|possibilidade)
    reach: rest_of_sentence
    yes: [A polícia não vê ligação com a execução, A polícia descarta latrocínio]
    no: [A polícia vê ligação com o tráfico]
  earlier_event_in_passing:
    pattern: (<small_number>|poucos|poucas|menos de [a-z0-9]+) (dias?|semanas?|horas|mes|meses) (depois d[eao]|apos)[^.,\n]*(?=,[^.\n]*(volt(a|ou) a|novo|nova|outr[oa]|mais uma?) )
    reach: phrase
    yes: ["Um dia depois do desastre que matou um casal, a rodovia voltou a ter acidente"]
    no: ["Dois dias depois do crime, ele foi preso"]
  false_claim:
    pattern: desment(e|iu|em|iram) (a )?morte|(print|audio|post|outro) dizendo q(ue)? [^.,!\n]*|(falou|falava|falando|falaram) em [^.,\n]{0,30}(?=,? mas )|(e falso|desment[a-z]+|espalhar|espalhando|espalharam|boatos? de|nao e verdade|falsa a (noticia|informacao) de)( [a-z]+){0,2}? q(ue)? [^.,!\n]*
    reach: phrase
    yes: [parem de espalhar que ele morreu]
    no: [Ele negou o crime]
  untrue:
    pattern: (sao|e) fals[oa]s? (as?|os?) (mensage|noticia|informac|audio|boato|publicac)[a-z]*
    reach: rest_of_sentence
    yes: [São falsas as mensagens sobre a morte]
    no: [São falsas as notas]
  rumour:
    pattern: boatos?|desment[a-z]+ (a|o) (morte|obito|informacao)|e (fake|mentira|falsa a)|fake news|nao procede|ao contrario do (que|divulgado|informado)
    reach: background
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
      - ano passado|(n?este|n?esse|deste|do|no) (ano|semestre|trimestre)|(n?este|n?esse) mes,|no mes(?! de)|desde (o (inicio|comeco) d[oa] (ano|temporada|operacao|mes))|de janeiro (ate|para ca|a )|no acumulado|mesmo periodo|(nesta|na|da) temporada
      - (e|foi|este e|esta e|trata-se d) ?[oa] <nth> (?!vitima|feira|dia|andar|suspeit|pres|passagem|vez|morte d[oa] (acid|bat|col|ata|inc|trag))[a-z]+|(nos|nas) ultim[oa]s( [a-z0-9]+)? (anos|meses|semanas)
      - levantamento (d[aeo]|mostra|aponta|feito)|estatisticas?|recorde|em media|por (ano|mes)|(segundo|conforme|acordo com) (os )?dados|\d+ ?%(?! d[oe] (seu )?corpo)|(soma|contabiliza|contam?|acumula|chega a)( [a-z]+)? <several> (mortes|homicidios|assassinatos|casos|acidentes|apreensoes|feminicidios)
    reach: background
    yes: [O bairro soma 23 mortes violentas neste ano, É o terceiro assalto ao posto]
    no: [Os tabletes somam 18 quilos, É a quinta vítima do acidente]
  earlier_event:
    pattern:
      - (em|desde|de) (19|20)\d\d(?![,.]\d| (quilos|kg|gramas|macos|reais))(?<![ol] de 20\d\d)|(em|desde) <a_month>|na epoca|(ha|havia|faz)( quase| cerca de| mais de)? <small_number> (anos|meses),|(anos|meses) (antes|atras)
      - (?<![^\n.] )(na semana passada|no mes passado|ha <small_number> (dias|semanas)|(um )?dias? antes|na vespera|na ultima [a-z-]+( \(\d+\))?),[^.\n]{0,30} (outr[oa]s?|uma?|dois|duas|tres)
      - (horas antes|mais cedo), outr[oa]s?
      - (no|neste|nesse) mesmo (trecho|local|ponto|cruzamento|bairro|posto|rio),|na mesma (rodovia|regiao|rua|avenida|praia|semana)|(trecho|local) e o mesmo
      - outr[oa] (batida|colisao|acidente|apreensao|homicidio|assalto|incendio|afogamento|crime|ataque|roubo)|(caso|ataque|crime|acidente|episodio) (semelhante|parecido|anterior)|em circunstancias (semelhantes|parecidas)
    reach: background
    yes: ["Em março, outro motociclista morreu ali", "No mesmo trecho, três pessoas morreram"]
    no: [O crime foi em 2 de março de 2026]
  since_another:
    pattern: (horas|dias?|semanas?) (depois|apos) (de )?([0-9]|uma? outr|outr)|atribui[a-z]* (a|ao|aos)
    reach: rest_of_sentence
    yes: ["horas depois de 4,2 toneladas serem achadas"]
    no: [dias depois do crime]
  next_item:
    pattern: (em |n)?outr[oa]s? (casos?|ocorrencias?)(?=[,\n ])(?<!outros casos)(?<!outras ocorrencias)|outros casos(?=\n)
    reach: rest_of_text
    yes: ["Em outra ocorrência, um jovem foi preso"]
    no: [A polícia apura outros casos na região]
