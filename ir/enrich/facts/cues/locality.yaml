# The words that open the name of a locality. A head that is `kept` is part of the name. A head that is also an
# ordinary word `needs` a capital, or a name that the tables know.
words:
  service: [saude, eventos, distribuicao, detencao, triagem, convivencia, tratamento, atendimento,
    operacoes, socioeducacao, custodia, ressocializacao, reabilitacao, recuperacao, educacao, ensino, referencia,
    tradicoes, treinamento, convencoes, compras, especialidades, queimados]
  other_centre: [civico, comercial, de <service>, municipal, medico, cirurgico, integrado, hospitalar,
    oeste, sul, norte, 'd[oe] (?:estado|parana)']
cues:
  kind:
    pattern: (?:bairro|b\.|distrito|localidade|povoado|patrimonio|favela|aldeia)(?::| d[eoa]s?)?
    yes: [bairro Uvaranas, distrito de Socavão]
    no: [bairrista]
  community:
    pattern: '(?:comunidade|ocupacao)(?: d[eoa]s?)?'
    needs: capital_name
    yes: [comunidade de Água Azul]
    no: [comunitário]
  area:
    pattern: regiao d[eoa]s?|lados d[eoa]s?
    needs: known_name
    yes: [na região do Alto do Amparo, pros lados da Murici]
    no: [região norte]
  estate:
    pattern:
      - jardim|jdm?\.?|vila|vl\.?|conj\.?|cj\.?|loteamento|assentamento|balneario|gleba|zona(?= \d)
      - terra indigena
    kept: 'yes'
    yes: [Jd. São Jorge, Vila Nova, Zona 7]
    no: [zona norte]
  ordinary_estate:
    pattern: conjunto|parque|pq\.?|nucleo|residencial|linha|colonia|moradias|ilha|praia
    kept: 'yes'
    needs: capital_head
    yes: [Conjunto Requião, Linha São Camilo]
    no: [linhagem]
  centre:
    pattern:
      - (?:n[oa]|(?<!km )(?<!metros )(?<!longe )(?<!vist[oa] )(?<!\bver )(?<!distante )d[oa]|pleno|bairro:?) (?:centro|area central|regiao central(?= d[ae] ))(?![ -]<other_centre>)
      - (?<=[,:–-] )centro(?=,| [–-])
    yes: [no Centro de Irati, na área central, "Rua XV, Centro, Irati"]
    no: [no Centro Cívico, no Centro de Custódia, a quinze quilômetros do centro, o clarão era visto do centro,
         na região central do Paraná]
