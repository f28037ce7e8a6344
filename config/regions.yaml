# Groups of towns, by which incidents are counted and searches narrowed (regiao:Oeste). A town may be in many.
# An edit applies at once, to stored incidents too. Run `atalaia check` after one.
#
# Add police areas in the desk, with `atalaia regions add FILE`, or by hand at the end of this file:
#
#  - name: 5º BPM                  # no two regions may share a name or an alias
#    group: Batalhões              # optional: the regions of a group are shown side by side
#    aliases: [5BPM]               # optional: what else a search may call it
#    towns: [Londrina, Tamarana]   # names or IBGE codes
#
# The first region's group is the default grouping.
# The mesoregions, the metropolitan region and the border strip (2024) are as IBGE lists them.

state: PR   # these regions are left out when enrich.state names another

regions:
  - name: Centro Ocidental Paranaense
    group: Mesorregiões
    aliases: [Centro Ocidental]
    towns: [
      Altamira do Paraná, Araruna, Barbosa Ferraz, Boa Esperança, Campina da Lagoa, Campo Mourão,
      Corumbataí do Sul, Engenheiro Beltrão, Farol, Fênix, Goioerê, Iretama, Janiópolis, Juranda, Luiziana,
      Mamborê, Moreira Sales, Nova Cantu, Peabiru, Quarto Centenário, Quinta do Sol, Rancho Alegre D'Oeste,
      Roncador, Terra Boa, Ubiratã]

  - name: Centro Oriental Paranaense
    group: Mesorregiões
    aliases: [Centro Oriental]
    towns: [
      Arapoti, Carambeí, Castro, Imbaú, Jaguariaíva, Ortigueira, Palmeira, Piraí do Sul, Ponta Grossa,
      Reserva, Sengés, Telêmaco Borba, Tibagi, Ventania]

  - name: Centro-Sul Paranaense
    group: Mesorregiões
    aliases: [Centro-Sul]
    towns: [
      Boa Ventura de São Roque, Campina do Simão, Candói, Cantagalo, Clevelândia, Coronel Domingos Soares,
      Espigão Alto do Iguaçu, Foz do Jordão, Goioxim, Guarapuava, Honório Serpa, Inácio Martins, Laranjal,
      Laranjeiras do Sul, Mangueirinha, Marquinho, Mato Rico, Nova Laranjeiras, Palmas, Palmital, Pinhão,
      Pitanga, Porto Barreiro, Quedas do Iguaçu, Reserva do Iguaçu, Rio Bonito do Iguaçu,
      Santa Maria do Oeste, Turvo, Virmond]

  - name: Metropolitana de Curitiba
    group: Mesorregiões
    aliases: [Mesorregião de Curitiba]
    towns: [
      Adrianópolis, Agudos do Sul, Almirante Tamandaré, Antonina, Araucária, Balsa Nova, Bocaiúva do Sul,
      Campina Grande do Sul, Campo do Tenente, Campo Largo, Campo Magro, Cerro Azul, Colombo, Contenda,
      Curitiba, Doutor Ulysses, Fazenda Rio Grande, Guaraqueçaba, Guaratuba, Itaperuçu, Lapa, Mandirituba,
      Matinhos, Morretes, Paranaguá, Piên, Pinhais, Piraquara, Pontal do Paraná, Porto Amazonas,
      Quatro Barras, Quitandinha, Rio Branco do Sul, Rio Negro, São José dos Pinhais, Tijucas do Sul,
      Tunas do Paraná]

  - name: Noroeste Paranaense
    group: Mesorregiões
    aliases: [Noroeste]
    towns: [
      Alto Paraíso, Alto Paraná, Alto Piquiri, Altônia, Amaporã, Brasilândia do Sul, Cafezal do Sul,
      Cianorte, Cidade Gaúcha, Cruzeiro do Oeste, Cruzeiro do Sul, Diamante do Norte, Douradina,
      Esperança Nova, Francisco Alves, Guairaçá, Guaporema, Icaraíma, Inajá, Indianópolis, Iporã,
      Itaúna do Sul, Ivaté, Japurá, Jardim Olinda, Jussara, Loanda, Maria Helena, Marilena, Mariluz,
      Mirador, Nova Aliança do Ivaí, Nova Londrina, Nova Olímpia, Paraíso do Norte, Paranacity, Paranapoema,
      Paranavaí, Perobal, Pérola, Planaltina do Paraná, Porto Rico, Querência do Norte, Rondon,
      Santa Cruz de Monte Castelo, Santa Isabel do Ivaí, Santa Mônica, Santo Antônio do Caiuá,
      São Carlos do Ivaí, São João do Caiuá, São Jorge do Patrocínio, São Manoel do Paraná,
      São Pedro do Paraná, São Tomé, Tamboara, Tapejara, Tapira, Terra Rica, Tuneiras do Oeste, Umuarama,
      Xambrê]

  - name: Norte Central Paranaense
    group: Mesorregiões
    aliases: [Norte Central]
    towns: [
      Alvorada do Sul, Ângulo, Apucarana, Arapongas, Arapuã, Ariranha do Ivaí, Astorga, Atalaia,
      Bela Vista do Paraíso, Bom Sucesso, Borrazópolis, Cafeara, Califórnia, Cambé, Cambira,
      Cândido de Abreu, Centenário do Sul, Colorado, Cruzmaltina, Doutor Camargo, Faxinal, Floraí, Floresta,
      Florestópolis, Flórida, Godoy Moreira, Grandes Rios, Guaraci, Ibiporã, Iguaraçu, Itaguajé, Itambé,
      Ivaiporã, Ivatuba, Jaguapitã, Jandaia do Sul, Jardim Alegre, Kaloré, Lidianópolis, Lobato, Londrina,
      Lunardelli, Lupionópolis, Mandaguaçu, Mandaguari, Manoel Ribas, Marialva, Marilândia do Sul, Maringá,
      Marumbi, Mauá da Serra, Miraselva, Munhoz de Melo, Nossa Senhora das Graças, Nova Esperança,
      Nova Tebas, Novo Itacolomi, Ourizona, Paiçandu, Pitangueiras, Porecatu, Prado Ferreira,
      Presidente Castelo Branco, Primeiro de Maio, Rio Bom, Rio Branco do Ivaí, Rolândia, Rosário do Ivaí,
      Sabáudia, Santa Fé, Santa Inês, Santo Inácio, São João do Ivaí, São Jorge do Ivaí, São Pedro do Ivaí,
      Sarandi, Sertanópolis, Tamarana, Uniflor]

  - name: Norte Pioneiro Paranaense
    group: Mesorregiões
    aliases: [Norte Pioneiro]
    towns: [
      Abatiá, Andirá, Assaí, Bandeirantes, Barra do Jacaré, Cambará, Carlópolis, Congonhinhas,
      Conselheiro Mairinck, Cornélio Procópio, Curiúva, Figueira, Guapirama, Ibaiti, Itambaracá, Jaboti,
      Jacarezinho, Japira, Jataizinho, Joaquim Távora, Jundiaí do Sul, Leópolis, Nova América da Colina,
      Nova Fátima, Nova Santa Bárbara, Pinhalão, Quatiguá, Rancho Alegre, Ribeirão Claro,
      Ribeirão do Pinhal, Salto do Itararé, Santa Amélia, Santa Cecília do Pavão, Santa Mariana,
      Santana do Itararé, Santo Antônio da Platina, Santo Antônio do Paraíso, São Jerônimo da Serra,
      São José da Boa Vista, São Sebastião da Amoreira, Sapopema, Sertaneja, Siqueira Campos, Tomazina,
      Uraí, Wenceslau Braz]

  - name: Oeste Paranaense
    group: Mesorregiões
    aliases: [Oeste]
    towns: [
      Anahy, Assis Chateaubriand, Boa Vista da Aparecida, Braganey, Cafelândia, Campo Bonito,
      Capitão Leônidas Marques, Cascavel, Catanduvas, Céu Azul, Corbélia, Diamante D'Oeste, Diamante do Sul,
      Entre Rios do Oeste, Formosa do Oeste, Foz do Iguaçu, Guaíra, Guaraniaçu, Ibema, Iguatu,
      Iracema do Oeste, Itaipulândia, Jesuítas, Lindoeste, Marechal Cândido Rondon, Maripá, Matelândia,
      Medianeira, Mercedes, Missal, Nova Aurora, Nova Santa Rosa, Ouro Verde do Oeste, Palotina,
      Pato Bragado, Quatro Pontes, Ramilândia, Santa Helena, Santa Lúcia, Santa Tereza do Oeste,
      Santa Terezinha de Itaipu, São José das Palmeiras, São Miguel do Iguaçu, São Pedro do Iguaçu,
      Serranópolis do Iguaçu, Terra Roxa, Toledo, Três Barras do Paraná, Tupãssi, Vera Cruz do Oeste]

  - name: Sudeste Paranaense
    group: Mesorregiões
    aliases: [Sudeste]
    towns: [
      Antônio Olinto, Bituruna, Cruz Machado, Fernandes Pinheiro, General Carneiro, Guamiranga, Imbituva,
      Ipiranga, Irati, Ivaí, Mallet, Paula Freitas, Paulo Frontin, Porto Vitória, Prudentópolis, Rebouças,
      Rio Azul, São João do Triunfo, São Mateus do Sul, Teixeira Soares, União da Vitória]

  - name: Sudoeste Paranaense
    group: Mesorregiões
    aliases: [Sudoeste]
    towns: [
      Ampére, Barracão, Bela Vista da Caroba, Boa Esperança do Iguaçu, Bom Jesus do Sul, Bom Sucesso do Sul,
      Capanema, Chopinzinho, Coronel Vivida, Cruzeiro do Iguaçu, Dois Vizinhos, Enéas Marques,
      Flor da Serra do Sul, Francisco Beltrão, Itapejara d'Oeste, Manfrinópolis, Mariópolis, Marmeleiro,
      Nova Esperança do Sudoeste, Nova Prata do Iguaçu, Pato Branco, Pérola d'Oeste, Pinhal de São Bento,
      Planalto, Pranchita, Realeza, Renascença, Salgado Filho, Salto do Lontra, Santa Izabel do Oeste,
      Santo Antônio do Sudoeste, São João, São Jorge d'Oeste, Saudade do Iguaçu, Sulina, Verê, Vitorino]

  - name: Região Metropolitana de Curitiba
    group: Outras regiões
    aliases: [RMC, Grande Curitiba, Região Metropolitana]
    towns: [
      Adrianópolis, Agudos do Sul, Almirante Tamandaré, Araucária, Balsa Nova, Bocaiúva do Sul,
      Campina Grande do Sul, Campo do Tenente, Campo Largo, Campo Magro, Cerro Azul, Colombo, Contenda,
      Curitiba, Doutor Ulysses, Fazenda Rio Grande, Itaperuçu, Lapa, Mandirituba, Piên, Pinhais, Piraquara,
      Quatro Barras, Quitandinha, Rio Branco do Sul, Rio Negro, São José dos Pinhais, Tijucas do Sul,
      Tunas do Paraná]

  - name: Litoral
    group: Outras regiões
    aliases: [Litoral do Paraná, Litoral Paranaense]
    towns: [
      Antonina, Guaraqueçaba, Guaratuba, Matinhos, Morretes, Paranaguá, Pontal do Paraná]

  - name: Faixa de fronteira
    group: Outras regiões
    aliases: [Fronteira]
    towns: [
      Altamira do Paraná, Alto Paraíso, Alto Piquiri, Altônia, Ampére, Anahy, Assis Chateaubriand, Barracão,
      Bela Vista da Caroba, Boa Esperança, Boa Esperança do Iguaçu, Boa Vista da Aparecida,
      Bom Jesus do Sul, Bom Sucesso do Sul, Braganey, Brasilândia do Sul, Cafelândia, Cafezal do Sul,
      Campina da Lagoa, Campo Bonito, Candói, Capanema, Capitão Leônidas Marques, Cascavel, Catanduvas,
      Céu Azul, Chopinzinho, Cidade Gaúcha, Clevelândia, Corbélia, Coronel Domingos Soares, Coronel Vivida,
      Cruzeiro do Iguaçu, Cruzeiro do Oeste, Diamante D'Oeste, Diamante do Sul, Dois Vizinhos, Douradina,
      Enéas Marques, Entre Rios do Oeste, Esperança Nova, Espigão Alto do Iguaçu, Flor da Serra do Sul,
      Formosa do Oeste, Foz do Iguaçu, Francisco Alves, Francisco Beltrão, Goioerê, Guaíra, Guaraniaçu,
      Honório Serpa, Ibema, Icaraíma, Iguatu, Iporã, Iracema do Oeste, Itaipulândia, Itapejara d'Oeste,
      Ivaté, Janiópolis, Jesuítas, Juranda, Laranjal, Laranjeiras do Sul, Lindoeste, Manfrinópolis,
      Mangueirinha, Marechal Cândido Rondon, Maria Helena, Mariluz, Mariópolis, Maripá, Marmeleiro,
      Matelândia, Medianeira, Mercedes, Missal, Moreira Sales, Nova Aurora, Nova Esperança do Sudoeste,
      Nova Laranjeiras, Nova Olímpia, Nova Prata do Iguaçu, Nova Santa Rosa, Ouro Verde do Oeste, Palmas,
      Palotina, Pato Bragado, Pato Branco, Perobal, Pérola, Pérola d'Oeste, Pinhal de São Bento, Planalto,
      Porto Barreiro, Pranchita, Quarto Centenário, Quatro Pontes, Quedas do Iguaçu, Querência do Norte,
      Ramilândia, Rancho Alegre D'Oeste, Realeza, Renascença, Rio Bonito do Iguaçu, Rondon, Salgado Filho,
      Salto do Lontra, Santa Cruz de Monte Castelo, Santa Helena, Santa Isabel do Ivaí,
      Santa Izabel do Oeste, Santa Lúcia, Santa Mônica, Santa Tereza do Oeste, Santa Terezinha de Itaipu,
      Santo Antônio do Sudoeste, São João, São Jorge d'Oeste, São Jorge do Patrocínio,
      São José das Palmeiras, São Miguel do Iguaçu, São Pedro do Iguaçu, Saudade do Iguaçu,
      Serranópolis do Iguaçu, Sulina, Tapejara, Tapira, Terra Roxa, Toledo, Três Barras do Paraná,
      Tuneiras do Oeste, Tupãssi, Ubiratã, Umuarama, Vera Cruz do Oeste, Verê, Vitorino, Xambrê]
