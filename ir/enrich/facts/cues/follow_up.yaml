# Signs that a report comes after its event, by `weight`.
cues:
  funeral:
    pattern: sepultad[oa]s?|<not_leaving>(sepultamento|velorio|enterro)|(foi|foram|e|sao|sera|serao|sendo) velad[oa]s?|vela|(sera|foi|e) enterrad[oa]|se despede[a-z]*|despedida|luto|missa de setimo|doacao de orgaos|minuto de silencio|homenage[a-z]+|comocao
    weight: 2
    yes: [Foi sepultada ontem]
    no: [droga enterrada no quintal, é morto ao sair do velório]
  victim_named:
    pattern: (?<![a-z,] )identificad[oa]s?|(e|sao) identificad[oa]s?|identifica|reconhec[a-z]+<few_words>(corpo|iml|instituto)|identificam|quem (era|eram)
    weight: 2
    yes: [Identificado o pintor assassinado]
    no: [O autor não foi identificado]
  later_death:
    pattern:
      - (sobe|subiu|chega|chegou) (para|a) [a-z0-9]+ o (numero|total)|(segunda|terceira|quarta|quinta|sexta) vitima|morte (cerebral|encefalica)
      - (estava|ficou|permaneceu|dias|semanas?) (internad|hospitalizad)[oa]|dias (de internacao|na uti)|(segue|seguem|continua|continuam) (internad|hospitalizad)[oa]s?|receb(e|em|eu|eram) alta
    weight: 2.5
    yes: [Sobe para quatro o número de mortos, estava internado]
    no: [foi internado]
  later_arrest:
    pattern:
      - mandados? de prisao|prisao (preventiva|temporaria)|(procurad|investigad|foragid)[oa]s? (por|pel[oa]|desde)|se (entrega|entregou|apresenta|apresentou)|(segue|continua|permanece) pres[oa]
      - (suspeit|acusad)[oa]s? d[eao] (assalto|roubo|crime|ataque|matar|ter|assassinar|morte|homicidio|latrocinio|participar|envolvimento)|apontad[oa] como|prisao mantida|(no|do|sobre o) caso d[aeo]
    weight: 1.3
    yes: [era procurado por matar a ex]
    no: [preso em flagrante]
  # A killing that is only referred to, as one that the reader knows of.
  known_killing:
    pattern: (autor|autora|autores|mandantes?|responsavel|responsaveis|executor|executores) (d|pel)(a morte|o assassinato|o homicidio|o feminicidio|o latrocinio) d[aeo]
    weight: 1.3
    yes: [apontado como autor da morte de um pintor]
    no: [o autor do homicídio fugiu a pé]
  inquiry:
    pattern: indici(a|ou|ad[oa]s?)|(conclui[a-z]*|encerr[a-z]+|finaliz[a-z]+)( o)? (inquerito|caso|investigacao)|inquerito conclui|laudo (aponta|confirma|apontou)|reconstituicao|denunciad[oa] pelo|contestam?|elucid[a-z]+|pede[m]? justica
    weight: 2
    yes: [Polícia indicia ex-marido]
    no: [Há indícios de crime]
  days_later:
    pattern:
      - (ha|apos) (exatamente )?(<small_number>) (dias|semanas?)|dias (depois|apos)|(no ultimo|desde o) dia \d+|(semana|feira|sabado|domingo) passad[oa]|(?<![0-9h] )(?<!horas )(?<!noite )(?<!manha )(?<!tarde )(?<!madrugada )d[oa] dia \d+(?!/)|(segundo|terceiro|quarto|quinto) dia
      - (ocorrid|cometid|registrad|praticad)[oa]s? (em \d|n[oa] (dia|ultim[oa]))|havia (sido|desaparecido)|estava desaparecid[oa]|lembram|corrigindo|atualizacao d[oa]|atualizando
    weight: 2
    yes: [que tombou há dez dias, crime ocorrido no dia 7, o assalto do dia 7]
    no: [há dez anos, às 22h15 do dia 21, na noite do dia 21]
  # The days count from another event: no one is killed twice.
  killed_days_later:
    pattern:
      - (e|foi) (mort|assassinad|executad)[oa]( [^ .,;\n]+){1,8}? dias (depois|apos)
      - dias (depois|apos)( [^ .;\n]+){1,14},( [^ .,;\n]+){0,6}?(?<! que) (e|foi) (mort|assassinad|executad)[oa]
    weight: -2
    yes: [Jovem é morto nove dias depois do irmão, 'Nove dias depois da morte do pintor, o irmão dele foi assassinado']
    no: [Jovem morre nove dias depois de ser baleado, 'Dez dias após o crime, é preso o rival do jovem que foi morto']
  recovered:
    pattern: (recuper[a-z]+|ach(a|ou|ad[oa]s?|aram)|localiz[a-z]+|encontrad[oa]s?)<some_words>(furtad|roubad|levad)[oa]s?|(furtad|roubad)[oa]s?<few_words>(recuperad|achad|localizad|encontrad)[oa]s?
    weight: 1.5
    yes: [PM recupera carro roubado]
    no: [Carro é roubado]
