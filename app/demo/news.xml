<DOC>
<DOCNO>ornek-001</DOCNO>
<DATE>2004/01/26</DATE>
<CATEGORY>gündem</CATEGORY>
<TEXT>
<p>Kar altındaki köye paletli ambulans</p>
<p>Bitlis'te üç gündür aralıksız yağan kar, iki yüz köyün yolunu ulaşıma kapattı. Gece doğum sancıları başlayan bir kadına, iş makinelerinin açtığı yoldan ilerleyen paletli ambulansla beş saatte ulaşılabildi.</p>
<p>İlçe hastanesine yetiştirilen kadın, sabaha karşı ikiz bebek dünyaya getirdi. Annenin ve bebeklerin sağlık durumunun iyi olduğu bildirildi. Kar kalınlığının bir buçuk metreyi bulduğu kentte ekipler yolları açmaya çalışırken sürücülerden zorunlu olmadıkça trafiğe çıkmamaları istendi.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-002</DOCNO>
<DATE>2004/02/02</DATE>
<CATEGORY>kültür</CATEGORY>
<TEXT>
<p>Köy kadınları kendi oyunlarıyla turnede</p>
<p>Mersin'in bir dağ köyünde yaşayan dokuz kadının kurduğu tiyatro topluluğu ilk turnesine çıktı. Gündüz bahçede çalışıp akşamları okulun boş sınıfında prova yapan kadınlar, kendi hayatlarından yola çıkarak yazdıkları oyunu beş kentte sahneleyecek.</p>
<p>Dekorunu evlerden getirilen kilim ve sandıkların oluşturduğu oyun, acı bir göç öyküsünü güldürerek anlatıyor. İlk temsilde ayakta alkışlanan oyuncular, bilet gelirini köy okuluna kitaplık kurmak ve çatıyı onarmak için kullanacaklarını söyledi.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-003</DOCNO>
<DATE>2004/02/16</DATE>
<CATEGORY>spor</CATEGORY>
<TEXT>
<p>Siyah beyazlı kadınlar yarı finalde</p>
<p>Kadınlar basketbolunda kupa heyecanı sürerken Beşiktaş, Mersin temsilcisini 66-58 yenerek adını yarı finale yazdırdı. Yaş ortalaması yirmi bir olan takım, son beş dakikada rakibine yalnızca iki sayı şansı tanıdı.</p>
<p>Kaptanın art arda attığı iki üçlük salondaki taraftarları ayağa kaldırdı. Kara Kartal'ın antrenörü, oyuncularının çoğunun sabah derse, akşam idmana gittiğini hatırlatarak bu başarının alkışı hak ettiğini söyledi. Yarı final karşılaşması cumartesi günü Ankara'da oynanacak.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-004</DOCNO>
<DATE>2004/03/08</DATE>
<CATEGORY>bilim</CATEGORY>
<TEXT>
<p>Sarsıntıyı saniyeler önce haber verecek</p>
<p>Marmara kıyılarına yerleştirilen on iki algılayıcıyla yeni bir erken uyarı sisteminin denemelerine başlandı. Sistem, depremin hızlı ilerleyen ilk dalgalarını yakalayarak yıkıcı dalgalar kente ulaşmadan birkaç saniye önce sinyal gönderiyor.</p>
<p>Jeofizikçiler, bu kısa sürenin doğal gazı kesmeye, trenleri yavaşlatmaya ve asansörleri en yakın katta durdurmaya yetebileceğini belirtti. Sistemin depremi önceden tahmin etmediğini vurgulayan araştırmacılar, hiçbir cihazın sağlam binanın yerini tutamayacağını da hatırlattı. Denemeler bir yıl sürecek.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-005</DOCNO>
<DATE>2004/03/22</DATE>
<CATEGORY>spor</CATEGORY>
<TEXT>
<p>Dostluk maçının geliri köy okullarına</p>
<p>Fenerbahçe ile Beşiktaş'ın eski futbolcuları, köy okullarına spor malzemesi almak için Bursa'da sahaya çıktı. On iki bin kişinin izlediği maç 4-4 sona erdi. İki takımın taraftarları aynı tribünde yan yana oturdu.</p>
<p>Kanarya'nın kır saçlı golcüsü, orta sahadan attığı aşırtma golle gençlik yıllarını hatırlattı. Son on dakikada kaleciler formalarını değiştirip rakip takımın kalesine geçti.</p>
<p>Maç sonunda imzalı toplar açık artırmayla satıldı. Toplanan parayla kırk okulun bahçesine kale kurulacak.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-006</DOCNO>
<DATE>2004/04/05</DATE>
<CATEGORY>kültür</CATEGORY>
<TEXT>
<p>Kitap okuma alışkanlığı evde kazanılıyor</p>
<p>On iki ilde yapılan bir araştırma, anne babası düzenli okuyan çocuklarda kitap okuma alışkanlığının üç kat yaygın olduğunu ortaya koydu. Ankete katılan yetişkinlerin yarıdan fazlası ise son bir yılda hiçbir kitabı bitirmediğini söyledi.</p>
<p>Okumamanın gerekçeleri arasında zaman darlığı ilk sırayı alırken aynı kişilerin günde dört saat televizyon izlediği görüldü. Eğitimciler, çocuklara yatmadan önce masal okunmasını ve kitaplarını kendilerinin seçmesine izin verilmesini öneriyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-007</DOCNO>
<DATE>2004/04/12</DATE>
<CATEGORY>kültür</CATEGORY>
<TEXT>
<p>Kısa filmciler Eskişehir'de buluşuyor</p>
<p>Öğrencilerin kendi olanaklarıyla başlattığı kısa film festivali, beşinci yılında uluslararası nitelik kazandı. Cuma günü Eskişehir'de açılacak festivale gönderilen dört yüz yapımdan kırk ikisi yarışmaya seçildi. Bütün gösterimler ücretsiz olacak.</p>
<p>Programda kurmaca ve canlandırma bölümlerinin yanı sıra kurgu, ses ve senaryo atölyeleri yer alıyor. Birinci olan yönetmene yeni filmini çekebilmesi için kamera ve ışık desteği verilecek. Kapanış gecesinde ödüllü filmler, Porsuk kıyısına kurulacak dev perdede yeniden izlenebilecek.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-008</DOCNO>
<DATE>2004/05/10</DATE>
<CATEGORY>sağlık</CATEGORY>
<TEXT>
<p>Kalıtsal hastalıklar için evlilik öncesi tarama</p>
<p>Akdeniz kıyısındaki illerde, evlenecek çiftlere yönelik ücretsiz kan taraması yaygınlaştırılıyor. Hekimler, Akdeniz anemisi gibi kalıtsal hastalıklar açısından taşıyıcı olanların çoğunlukla hiçbir belirti göstermediğini, durumun ancak testle anlaşılabildiğini belirtiyor.</p>
<p>Eşlerin ikisi de taşıyıcıysa her gebelikte çocuğun hasta doğma olasılığı yüzde 25 oluyor. Adana'da geçen yıl taranan on bin çiftten altmışına genetik danışmanlık verildi. Uzmanlar, amacın evliliği engellemek değil, aileleri doğum öncesi tanı konusunda bilgilendirmek olduğunu vurguluyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-009</DOCNO>
<DATE>2004/05/17</DATE>
<CATEGORY>spor</CATEGORY>
<TEXT>
<p>Amatör ligde şampiyon son hafta belli oldu</p>
<p>Trabzon amatör futbol liginde şampiyon, sezonun son maçında belirlendi. Balıkçıların kurduğu mahalle takımı, bir puan önündeki rakibini çamurlu sahada 1-0 yenerek otuz yıllık tarihinin ilk kupasını kaldırdı.</p>
<p>Şampiyonlar, kupayı limanda teknelerle tur atarak kutladı. Gündüz ağ onarıp akşam idmana çıkan futbolculara prim olarak birer çift krampon verildi. Ligi yalnızca iki yenilgiyle bitiren takım, bir üst kümede oynayabilmek için şimdi deplasman masraflarını karşılayacak destekçi arıyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-010</DOCNO>
<DATE>2004/05/24</DATE>
<CATEGORY>kültür</CATEGORY>
<TEXT>
<p>Liseliler şarkı yarışmasında sahne aldı</p>
<p>Kırk ilden okul orkestralarının katıldığı liseler arası şarkı yarışması İstanbul'daki finalle sona erdi. Birinciliği, bağlamayla elektro gitarı buluşturan Diyarbakırlı beş öğrenci kazandı. Topluluk, kendi bestesi olan şarkıyı salonun isteği üzerine iki kez çaldı.</p>
<p>Jüri üyeleri, gençlerin hazır parçalar yerine kendi sözlerini yazmasından memnun kaldıklarını söyledi. Dereceye giren okullara çalgı ve ses düzeni armağan edildi. Finale kalan on şarkı, yaz sonunda bir albümde toplanacak.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-011</DOCNO>
<DATE>2004/06/14</DATE>
<CATEGORY>kültür</CATEGORY>
<TEXT>
<p>Kiraz festivalinde bando ve halay</p>
<p>Tekirdağ'da hasadın başlaması dolayısıyla düzenlenen kiraz festivali, bandonun öncülük ettiği yürüyüşle açıldı. Üreticilerin en iri ve en lezzetli meyve için yarıştığı şenlikte ziyaretçilere iki ton kiraz dağıtıldı. Balkan ülkelerinden gelen halk oyunları toplulukları sahilde gösteri yaptı.</p>
<p>Esnaf, yaz festivalleri sayesinde otellerin ve lokantaların dolduğunu söyledi. Çocukların çekirdek fırlatma yarışı renkli görüntülere sahne olurken festival, pazar akşamı yapılacak yelken gösterisi ve açık hava konseriyle sona erecek.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-012</DOCNO>
<DATE>2004/07/12</DATE>
<CATEGORY>çevre</CATEGORY>
<TEXT>
<p>Adada çöpler üç renge ayrılıyor</p>
<p>Bozcaada'da başlatılan geri dönüşüm uygulamasıyla evlere üç ayrı renkte torba dağıtıldı. Ada sakinleri cam şişeleri yeşil, plastikleri sarı, kağıtları ise mavi torbalarda biriktirecek. Toplanan atıklar haftada bir feribotla karşı kıyıya gönderilecek.</p>
<p>Yaz aylarında nüfusu beşe katlanan adada en büyük yükü cam ve pet şişeler oluşturuyor. Gönüllüler, iskelede karşıladıkları tatilcilere uygulamayı anlatıyor. Lokantalardan çıkan sebze artıklarının da gübreye çevrilerek bağlarda kullanılması planlanıyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-013</DOCNO>
<DATE>2004/07/26</DATE>
<CATEGORY>çevre</CATEGORY>
<TEXT>
<p>Yanan yamaçlar yeniden yeşeriyor</p>
<p>Muğla'da beş yıl önce çıkan yangında kül olan ormanlık alanda kızılçam fidanlarının boyu bir metreyi geçti. Toprağa dökülen tohumlardan kendiliğinden çıkan fidanların arasında sandal ve defne çalıları da boy verdi, keklikler bölgeye geri döndü.</p>
<p>Orman mühendisleri, sahayı otlatmaya kapatan köylülerin bu sonuçta büyük payı olduğunu söyledi. Arıcıların kovanlarını yeniden getirebilmesi için yıllarca beklemesi gerekecek. Yaz boyunca gözetleme kulelerinde gece gündüz nöbet tutulacak.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-014</DOCNO>
<DATE>2004/08/02</DATE>
<CATEGORY>bilim</CATEGORY>
<TEXT>
<p>Yayla evlerine öğrenci yapımı elektrik</p>
<p>Mühendislik öğrencilerinin hurda parçalardan geliştirdiği küçük rüzgar türbini, Toroslar'da şebekenin ulaşmadığı bir yaylada denendi. Altı metrelik direğe takılan düzenek, bir evin lambalarını ve süt soğutucusunu çalıştıracak kadar elektrik üretiyor.</p>
<p>Fazla enerjiyi akülerde depolayan sistem, havanın durgun olduğu iki gün boyunca da ışıkları açık tutabiliyor. Sökülüp bir katıra yüklenebilen türbin, göçer ailelerin ilgisini çekti. Öğrenciler, köy ustalarının da yapabilmesi için çizimleri ücretsiz dağıtacak.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-015</DOCNO>
<DATE>2004/08/16</DATE>
<CATEGORY>eğitim</CATEGORY>
<TEXT>
<p>ÖSS'de köy lisesinin büyük başarısı</p>
<p>Erzurum'un bir dağ köyündeki lisenin on sekiz mezunundan on beşi, ÖSS'de aldıkları puanlarla dört yıllık fakültelere yerleşti. Hiçbiri dershaneye gitmeyen öğrenciler, öğretmenlerinin akşamları soba başında açtığı ücretsiz kurslarda hazırlandı.</p>
<p>Tıp fakültesini kazanan bir genç, deneme sorularını yazın hayvan otlatırken çözdüğünü anlattı. Okul müdürü, kışın yol kapanınca testleri ilçeden kızakla getirdiklerini söyledi. Köylüler, büyük kentlere gidecek gençlerin yol ve yurt masrafı için aralarında para topluyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-016</DOCNO>
<DATE>2004/09/06</DATE>
<CATEGORY>kültür</CATEGORY>
<TEXT>
<p>Defineciler höyükleri delik deşik etti</p>
<p>Orta Anadolu'da yüzey araştırması yapan arkeologlar, inceledikleri altmış höyüğün kırkında kaçak kazı çukuruna rastladı. Definecilerin geceleri kepçeyle kazdığı tepelerden çıkan mühür ve tabletlerin, aracılar eliyle yabancı antikacılara satıldığı belirtiliyor.</p>
<p>Ekibin başkanı, yerinden koparılan bir buluntunun bilimsel değerini büyük ölçüde yitirdiğini söyleyerek "Eser kaçakçılığıyla mücadele sınırda değil, köyde başlar" dedi. Arkeologlar, bekçi sayısının artırılmasını ve yağmayı haber veren köylülerin ödüllendirilmesini istiyor. Bulgular bir raporla yetkililere iletilecek.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-017</DOCNO>
<DATE>2004/09/20</DATE>
<CATEGORY>ekonomi</CATEGORY>
<TEXT>
<p>Kuru kayısıda yüzler gülüyor</p>
<p>Malatya'da kuru kayısı ihracatı, yeni pazarların etkisiyle sezona hızlı başladı. İlk iki ayda kırk ülkeye on beş bin ton ürün gönderildi. En büyük artış, güneşte doğal yöntemle kurutulan koyu renkli kayısıda görüldü.</p>
<p>İhracatçılar, çuvalla satış yerine küçük ambalaja yönelmenin kazancı ikiye katladığını söylüyor. Kentte kurulan yeni kurutma tesisi, meyvenin tozdan korunmasını sağlayacak. Üreticiler, kayısı çekirdeğinin kozmetik sanayisinde alıcı bulmasından da ek gelir elde ediyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-018</DOCNO>
<DATE>2004/10/11</DATE>
<CATEGORY>sağlık</CATEGORY>
<TEXT>
<p>Göz sağlığı için ekrana ara verin</p>
<p>Gününü bilgisayar başında geçirenlerde göz kuruluğu, yanma ve bulanık görme yakınmaları artıyor. Hekimler, ekrana bakarken göz kırpma sayısının yarıya indiğini, klimalı büroların da rahatsızlığı ağırlaştırdığını belirtiyor.</p>
<p>Göz sağlığını korumak için yirmi dakikada bir uzağa bakılması, ekranın bir kol boyu mesafede tutulması ve pencereden gelen yansımaların önlenmesi öneriliyor. Uzmanlar, kızarıklığı gidermek amacıyla rastgele damla kullanılmamasını, yakınması geçmeyenlerin muayene olmasını istiyor. Sık sık su içmek de tavsiye ediliyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-019</DOCNO>
<DATE>2004/10/18</DATE>
<CATEGORY>eğitim</CATEGORY>
<TEXT>
<p>Sürücü adaylarına yokuşta sınav</p>
<p>Samsun'da direksiyon sınavı için hazırlanan yeni parkur hizmete girdi. Üniversite kavşağının yakınındaki alanda adaylar yokuşta kalkış, geri geri park etme ve ani duruş becerilerini gösterecek. Sınava giriş belgesini getirmeyenler araca alınmayacak.</p>
<p>İlk gün direksiyon başına geçen yüz yirmi adaydan yetmişi başarılı oldu. En sık yapılan hatanın dönüşlerde sinyal vermemek olduğunu belirten kurs öğretmenleri, ehliyet aldıktan sonra da bir süre deneyimli bir sürücüyle trafiğe çıkılmasını tavsiye etti.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-020</DOCNO>
<DATE>2004/11/08</DATE>
<CATEGORY>spor</CATEGORY>
<TEXT>
<p>Kara Kartal sağanak altında kazandı</p>
<p>Beşiktaş futbol takımı, yoğun yağmur altında oynanan lig maçında Karadeniz'den gelen konuğunu 2-1 mağlup etti. Su birikintileri yüzünden pas yapmakta zorlanan Kara Kartal, iki golünü de duran toplardan buldu.</p>
<p>Konuk ekip yetmişinci dakikada farkı bire indirdi, ancak son dakikada kazandığı penaltıda kaleciyi geçemedi. Teknik direktör, böyle bir zeminde güzel oyundan çok üç puanın önemli olduğunu belirtti. Sırılsıklam olan taraftarlar, takımı tribüne çağırarak uzun süre alkışladı.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-021</DOCNO>
<DATE>2004/11/22</DATE>
<CATEGORY>gündem</CATEGORY>
<TEXT>
<p>Kırk kişilik kadroya altı bin başvuru</p>
<p>Zonguldak'ta yeni açılacak bir depoya kırk görevli alınacağını duyan işsizler, geceyi başvuru bürosunun önünde geçirdi. Sabah saatlerinde uzunluğu bir kilometreyi bulan kuyrukta öğretmenlik ve mühendislik mezunları da vardı. Çevredeki esnaf, soğukta bekleyenlere çorba dağıttı.</p>
<p>Madenlerde çalışan sayısının azalmasıyla kentte işsizlerin on yılda ikiye katlandığını söyleyen bir sendika temsilcisi, gençlerin çareyi göç etmekte bulduğunu belirtti. Temsilci, yeni yatırım gelmedikçe bu kuyrukların daha da uzayacağı uyarısında bulundu.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-022</DOCNO>
<DATE>2004/12/20</DATE>
<CATEGORY>gündem</CATEGORY>
<TEXT>
<p>Ege'de korkutan deprem</p>
<p>Muğla açıklarında dün sabaha karşı 4,8 büyüklüğünde bir deprem meydana geldi. Kıyı ilçelerinde ve yakındaki adalarda hissedilen sarsıntıda can kaybı olmadı. Uykudan uyanıp sokağa çıkanlar, gün ağarana kadar otomobillerinde bekledi.</p>
<p>Depremin ardından en büyüğü 3,5 olan on bir artçı sarsıntı kaydedildi. Köylerde yapılan incelemede, kullanılmayan iki taş evin duvarında çatlak görüldü. Elektrik ve telefon hatlarında kesinti yaşanmazken çarşıdaki dükkânlar her zamanki saatinde açıldı.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-023</DOCNO>
<DATE>2005/01/17</DATE>
<CATEGORY>sağlık</CATEGORY>
<TEXT>
<p>Kış hastalıkları acil servisleri doldurdu</p>
<p>Havaların soğumasıyla grip, bronşit ve boğaz enfeksiyonu gibi bulaşıcı hastalıklar hızla yayılmaya başladı. Kayseri'deki hastanelerin acil servislerine başvuranların sayısı iki haftada yüzde 40 arttı. Hastaların çoğunu okul çağındaki çocuklar oluşturuyor.</p>
<p>Hekimler, virüslerin yol açtığı hastalıklarda antibiyotiğin yarar sağlamadığını hatırlatarak dinlenmeyi ve bol sıvı almayı önerdi. Sınıfların her teneffüste havalandırılması ve ellerin sık yıkanması bulaşmayı azaltıyor. Ateşi üç günden uzun sürenlerin mutlaka muayene olması gerekiyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-024</DOCNO>
<DATE>2005/01/24</DATE>
<CATEGORY>ekonomi</CATEGORY>
<TEXT>
<p>Türkiye'nin kredi notu yükseltildi</p>
<p>Uluslararası bir derecelendirme kuruluşu, Türkiye'nin kredi notunu bir basamak artırdı. Kararın gerekçesinde enflasyonun tek haneye inmesi, bütçe açığının daralması ve kamu borcunun millî gelire oranındaki gerileme sıralandı.</p>
<p>Haberin ardından tahvil faizleri düşerken borsa günü yükselişle kapattı. Ekonomistler, not artışının dış borçlanmayı ucuzlatacağını, ancak yatırım yapılabilir ülke düzeyine ulaşmak için daha yol olduğunu söyledi. Kuruluş, bir sonraki değerlendirmesinde sosyal güvenlik harcamalarını yakından inceleyeceğini bildirdi.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-025</DOCNO>
<DATE>2005/02/07</DATE>
<CATEGORY>spor</CATEGORY>
<TEXT>
<p>Basketbol derbisi uzatmada Beşiktaş'ın</p>
<p>Basketbol liginde haftanın maçında Beşiktaş, Fenerbahçe'yi uzatma sonunda 88-85 yendi. Üçüncü çeyrekte on dört sayı geriye düşen Kara Kartal, alan savunmasına dönerek farkı eritti ve normal sürenin son saniyesinde eşitliği yakaladı.</p>
<p>Uzatmada serbest atışları kaçırmayan siyah beyazlılarda oyun kurucu 27 sayıyla öne çıktı. Kanarya ise ribauntlardaki üstünlüğüne karşın son hücumdan yararlanamadı. İki takımın oyuncuları, karşılaşmanın ardından orta sahada birlikte tribünleri selamladı.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-026</DOCNO>
<DATE>2005/02/21</DATE>
<CATEGORY>eğitim</CATEGORY>
<TEXT>
<p>Burs için not ortalaması şartı değişti</p>
<p>Türkiye'nin çeşitli kentlerinde üç bin üniversite öğrencisine destek veren bir vakıf, burs koşullarını yumuşattı. Bursun sürmesi için gereken not ortalaması dört üzerinden 2,50'den 2,20'ye indirildi. Öğrencilerin her dönem en az on beş kredilik ders alması gerekecek.</p>
<p>Vakıf yöneticileri, ailesinden ilk kez ayrılan gençlerin notlarının birinci sınıfta düştüğünü, sonra toparlandığını belirtti. Öğrenim kredisi alanlar da bursa başvurabilecek. Not dökümlerinin mart sonuna kadar teslim edilmesi isteniyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-027</DOCNO>
<DATE>2005/03/14</DATE>
<CATEGORY>ekonomi</CATEGORY>
<TEXT>
<p>İşsizlik sorunu büyümeye rağmen çözülemedi</p>
<p>Ekonomideki hızlı büyüme istihdama aynı ölçüde yansımadı. Ankara'da açıklanan bir araştırmaya göre işsizlik oranı kentlerde yüzde 13'ü aşarken, çalışma çağına gelen her üç gençten yalnızca biri düzenli bir gelire kavuşabildi.</p>
<p>Raporda, köyden kente göçün işsizlik sorununu ağırlaştırdığı, sanayinin tarımdan kopan nüfusa yetecek kadar kadro açamadığı belirtildi. Araştırmacılar, Türkiye'nin her yıl en az 700 bin kişiye yeni çalışma alanı yaratması gerektiğini vurgulayarak ücretler üzerindeki vergi yükünün hafifletilmesini önerdi.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-028</DOCNO>
<DATE>2005/03/28</DATE>
<CATEGORY>kültür</CATEGORY>
<TEXT>
<p>Taş plaklardaki şarkılar temizlendi</p>
<p>Bir koleksiyoncunun kırk yılda biriktirdiği taş plaklar, ses mühendislerinin iki yıllık çalışmasıyla dijital ortama aktarıldı. Cızırtılardan arındırılan altmış şarkı, eski İstanbul gazinolarının fotoğraflarını içeren bir kitapçıkla birlikte üç albüm hâlinde yayımlandı.</p>
<p>Kayıtların bazılarının bilinen tek kopya olduğunu söyleyen koleksiyoncu, "Plaklar ufalanıyordu, adeta zamanla yarıştık" dedi. Kantoların ve unutulmuş tangoların da yer aldığı seçkideki şarkıların notaları, konservatuvar öğrencilerinin kullanımına ücretsiz olarak açılacak.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-029</DOCNO>
<DATE>2005/04/04</DATE>
<CATEGORY>çevre</CATEGORY>
<TEXT>
<p>Türbinler leyleklerin yoluna kurulmasın</p>
<p>Kuş gözlemcileri, Hatay'da planlanan rüzgâr santrallerinin yerinin göç yolları dikkate alınarak seçilmesini istedi. Her bahar yüz binlerce leylek ve yırtıcı kuş, türbin dikilmesi düşünülen dağ geçidinin üzerinden alçalarak geçiyor.</p>
<p>Temiz enerjiye karşı olmadıklarını vurgulayan gözlemciler, kulelerin birkaç kilometre kaydırılmasının çarpışmaları büyük ölçüde önleyeceğini söyledi. Projeyi hazırlayan mühendisler, iki göç mevsimi boyunca ortak sayım yapmayı kabul etti. Sürüler yaklaşırken kanatların durdurulması da seçenekler arasında.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-030</DOCNO>
<DATE>2005/04/18</DATE>
<CATEGORY>çevre</CATEGORY>
<TEXT>
<p>Yaralı kartal yeniden gökyüzünde</p>
<p>Kars'ta kara saplanmış hâlde bulunan kanadı kırık kaya kartalı, üç aylık tedavinin ardından doğaya bırakıldı. Bir çobanın ceketine sararak veterinerlere ulaştırdığı kuş, son haftalarını büyük bir kafeste uçuş alıştırması yaparak geçirdi.</p>
<p>Sırtına küçük bir verici takılan kartal, kafesin kapağı açılınca vadinin üzerinde iki tur atıp gözden kayboldu. Biyologlar, bölgede kara akbaba ve şahinlerin de yaşadığını belirterek yaralı bir yırtıcı görenlerin hayvanı beslemeye çalışmadan yetkililere haber vermesini istedi.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-031</DOCNO>
<DATE>2005/05/09</DATE>
<CATEGORY>gündem</CATEGORY>
<TEXT>
<p>Tarihi eser kaçakçılığı operasyonunda yedi gözaltı</p>
<p>Uşak'ta düzenlenen tarihi eser kaçakçılığı operasyonunda Lidya ve Roma dönemlerine ait 430 parça ele geçirildi. Alıcı kılığına giren ekiplerin üç aydır izlediği yedi şüpheli, bir bağ evinde pazarlık yaparken yakalandı.</p>
<p>Samanlıkta yapılan aramada altın takılar, gümüş sikkeler ve iki mermer heykel başı bulundu. Eserlerin yurt dışındaki koleksiyonculara satılmak üzere paketlendiği belirlendi. Müzeye teslim edilen parçaların hangi mezarlardan çıkarıldığı, arkeologların yapacağı incelemenin ardından anlaşılacak.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-032</DOCNO>
<DATE>2005/05/23</DATE>
<CATEGORY>ekonomi</CATEGORY>
<TEXT>
<p>Final haftasında İstanbul'da boş oda kalmadı</p>
<p>Avrupa futbolunun en büyük kupası için İstanbul'a gelecek taraftarlar otelleri doldurdu. Devler Ligi finali öncesinde Taksim ve Sultanahmet'te yer bulamayan acenteler, konuklarını Şile ve Silivri'deki tesislere yönlendirmeye başladı.</p>
<p>Turizmciler, maç için gelenlerin kentte ortalama üç gece kalmasını bekliyor. Kapalıçarşı esnafı vitrinlerini finalistlerin renkleriyle süslerken lokantalar yabancı dilde yemek listeleri bastırdı. Karşılaşma günü meydanlardan stada ücretsiz otobüs kaldırılacak, bileti olmayanlar için sahile dev ekran kurulacak.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-033</DOCNO>
<DATE>2005/06/06</DATE>
<CATEGORY>çevre</CATEGORY>
<TEXT>
<p>Atık kâğıtlar deftere dönüştü</p>
<p>İzmir'de yüz okulun katıldığı geri dönüşüm kampanyasında bir ders yılı boyunca 320 ton kâğıt toplandı. Sınıflardaki kutularda biriken gazete, karton ve müsveddeler fabrikada yeniden hamur hâline getirilerek defter yapımında kullanıldı.</p>
<p>Kampanyayı yürütenler, kâğıdın geri dönüşümü sayesinde beş binden fazla ağacın kesilmekten kurtulduğunu hesapladı. Defterler sonbaharda köy okullarına dağıtılacak. En çok atık kâğıt getiren sınıfın öğrencileri, ödül olarak bir günlük orman gezisine götürüldü.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-034</DOCNO>
<DATE>2005/06/13</DATE>
<CATEGORY>eğitim</CATEGORY>
<TEXT>
<p>Üniversiteye giriş sınavı için geri sayım</p>
<p>Bir buçuk milyonu aşkın adayın katılacağı üniversiteye giriş sınavı pazar günü yapılacak. Adayların giriş belgesi ve kimlikleriyle en az yarım saat önce salonlarda bulunması gerekiyor. Binalara cep telefonu ve hesap makinesi alınmayacak.</p>
<p>Rehber öğretmenler, son hafta yeni konu çalışmak yerine uyku düzenine dikkat edilmesini ve sınav yerinin önceden görülmesini öneriyor. Büyük kentlerde o sabah ek otobüs seferleri konulacak, sürücülerden okul çevrelerinde korna çalmamaları istenecek.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-035</DOCNO>
<DATE>2005/06/20</DATE>
<CATEGORY>ekonomi</CATEGORY>
<TEXT>
<p>Küçük işletmeler işlerini internete taşıyor</p>
<p>Bursa'daki küçük işletmelerin üçte biri siparişlerini artık internet üzerinden alıyor. İş dünyasına yönelik bir toplantıda sunulan verilere göre, kendi sitesini kuran havlu ve bıçak üreticileri yurt dışındaki müşterilere aracısız ulaşmaya başladı.</p>
<p>İşletme sahipleri en büyük sorunun kargo ücretleri olduğunu, alıcıların kart bilgilerini vermekten çekinmesinin de işleri yavaşlattığını söyledi. Toplantıda, güvenli ödeme işlemlerini ve ürün fotoğrafı çekmeyi anlatan bir el kılavuzu dağıtıldı. Benzer bir buluşma sonbaharda İnegöl'de yapılacak.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-036</DOCNO>
<DATE>2005/07/11</DATE>
<CATEGORY>çevre</CATEGORY>
<TEXT>
<p>Kaplumbağalar için sahilde ışıklar kısıldı</p>
<p>Deniz kaplumbağalarının yumurtlama mevsiminde Antalya'nın doğusundaki oteller, kumsala bakan lambalarını geceleri söndürme kararı aldı. Yumurtadan çıkan yavrular, yapay ışığı denizin parıltısıyla karıştırdıkları için ters yöne gidip telef olabiliyor.</p>
<p>Sahilde nöbet tutan gönüllüler şimdiye kadar üç yüz yuvayı işaretleyip kafesle korumaya aldı. Tatilcilerden şemsiyelerini belirlenen şeridin dışına dikmeleri ve kumda açtıkları çukurları kapatmaları isteniyor. İlk yavruların temmuz sonunda denize ulaşması bekleniyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-037</DOCNO>
<DATE>2005/07/25</DATE>
<CATEGORY>ekonomi</CATEGORY>
<TEXT>
<p>Yağmursuz geçen yıl sürüleri küçülttü</p>
<p>Şanlıurfa'da kurak geçen kış ve baharın ardından meralar erkenden sarardı. Hayvanlarını otlatacak yer bulamayan besiciler, pahalı yeme para yetiştiremeyince koyunlarını değerinin altında satmaya başladı. Mandıralara gelen süt üçte bir azaldı.</p>
<p>Köy göletlerinin kuruması üzerine sürülere traktörlerle su taşınıyor. Bir besici, dedesinden kalan üç yüz başlık sürüden elinde seksen hayvan kaldığını anlattı. Veterinerler, damızlıkların kesime gitmesinin gelecek yıl et ve peynir fiyatlarını yükselteceği görüşünde.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-038</DOCNO>
<DATE>2005/08/17</DATE>
<CATEGORY>gündem</CATEGORY>
<TEXT>
<p>İstanbul'da depreme hazırlık tatbikatı</p>
<p>İstanbul'un altı ilçesinde aynı anda yapılan deprem tatbikatına üç bin görevli ve gönüllü katıldı. Senaryo gereği sirenlerin çalmasıyla binalar boşaltıldı, parklara sahra hastaneleri kuruldu, yaralılar deniz yoluyla karşı kıyıya taşındı.</p>
<p>Tatbikatın ardından yapılan değerlendirmede, dar sokaklara park eden araçların kurtarma ekiplerini yirmi dakika geciktirdiği belirtildi. Yetkililer, depreme hazırlığın evde başladığını vurgulayarak her ailenin bir buluşma noktası belirlemesini ve kapının yanında acil durum çantası bulundurmasını istedi.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-039</DOCNO>
<DATE>2005/08/29</DATE>
<CATEGORY>ekonomi</CATEGORY>
<TEXT>
<p>Acı biberde hasat bereketi</p>
<p>Kahramanmaraş'ta acı biber hasadının başlamasıyla damlar ve boş arsalar kırmızıya boyandı. Bu yıl verimin yüksek olduğunu söyleyen üreticiler, sabah serinliğinde topladıkları ürünü pul biber ve salça yapan tesislere satıyor.</p>
<p>Bir baharatçı, yörenin biberini acısından çok kokusunun ayırt ettiğini, Avrupalı müşterilerin ise daha az acı olan çeşitleri yeğlediğini anlattı. Ayıklama sırasında elleri yanan çalışanlar çift kat eldiven takıyor. Hasat, ekim ayının ortasına kadar üç kez tekrarlanacak.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-040</DOCNO>
<DATE>2005/09/19</DATE>
<CATEGORY>sağlık</CATEGORY>
<TEXT>
<p>Tembel sanılan çocuk tahtayı göremiyormuş</p>
<p>Sivas'ta ilkokullarda yapılan taramada, her altı öğrenciden birinin gözlerinde görme kusuru saptandı. Derslere ilgisiz olduğu düşünülen birçok çocuğun aslında tahtadaki yazıları seçemediği anlaşıldı. Dört yüz öğrenciye ücretsiz gözlük verildi.</p>
<p>Hekimler, bir gözün ötekinden az görmesinin ailelerce kolay fark edilmediğini, tedavide erken yaşın belirleyici olduğunu vurguladı. Televizyonu çok yakından izleyen ya da gözlerini kısarak bakan çocukların, sağlıklı görünseler bile okula başlamadan muayene ettirilmesi istendi.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-041</DOCNO>
<DATE>2005/09/26</DATE>
<CATEGORY>kültür</CATEGORY>
<TEXT>
<p>Film festivalleri Anadolu'ya yayılıyor</p>
<p>Bir zamanlar birkaç büyük kentle sınırlı kalan film festivalleri, artık Kars'tan Sinop'a kadar pek çok ilde düzenleniyor. Türkiye'de bu yıl yapılan otuz festivalde toplam yarım milyon bilet satıldı. Salonu olmayan ilçelerde gösterimler okul bahçelerine taşındı.</p>
<p>Sinema yazarları, dağıtımcı bulamayan filmlerin seyirciye ancak bu yolla ulaşabildiğini belirtiyor. Düzenleyiciler ise destekçi bulmakta zorlandıklarını, tarihlerin çakışması yüzünden aynı kopyanın bir haftada üç kent dolaştığını anlatarak ortak bir takvim hazırlanmasını istiyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-042</DOCNO>
<DATE>2005/10/10</DATE>
<CATEGORY>kültür</CATEGORY>
<TEXT>
<p>Kitap fuarında imza kuyruğu</p>
<p>İstanbul'da açılan kitap fuarını ilk hafta sonunda doksan bin kişi gezdi. Dört yüz yayınevinin katıldığı fuarda tarih kitapları ve polisiye romanlar ilgi görürken sevilen yazarların imza kuyrukları salonun dışına taştı.</p>
<p>Yayıncılar, yüzde 30'a varan indirimlerin satışları canlandırdığını, ancak düzenli okuyanların hâlâ küçük bir kesim olduğunu söyledi. Sahaflara ayrılan bölümde eski dergiler ve ilk baskılar alıcı bekliyor. Fuar, çeviri üzerine söyleşilerle pazar gününe kadar sürecek.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-043</DOCNO>
<DATE>2005/10/20</DATE>
<CATEGORY>spor</CATEGORY>
<TEXT>
<p>Fenerbahçe Şampiyonlar Ligi'nde güldü</p>
<p>Fenerbahçe, Şampiyonlar Ligi grup maçında konuk ettiği Belçika temsilcisini 2-0 yendi. Kadıköy'de tribünleri dolduran taraftarının desteğiyle baskılı başlayan Kanarya, aradığı golü yirminci dakikada köşe vuruşundan gelen topla buldu.</p>
<p>İkinci yarıda rakibin bir şutu direkten dönerken sarı lacivertliler, bitime beş dakika kala hızlı hücumla farkı ikiye çıkardı. Puanını altıya yükselten takımın teknik direktörü, gruptan çıkmak için deplasmanda da aynı cesaretle futbol oynamaları gerektiğini söyledi.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-044</DOCNO>
<DATE>2005/11/14</DATE>
<CATEGORY>bilim</CATEGORY>
<TEXT>
<p>Dört kuşaktır süren işitme kaybının geni bulundu</p>
<p>Karadeniz'de yaşayan geniş bir ailede kuşaktan kuşağa geçen işitme kaybının nedeni belirlendi. Ailenin doksan üyesinden kan örneği alan genetikçiler, iç kulaktaki tüy hücrelerinin çalışmasını sağlayan bir gende daha önce bilinmeyen bir değişiklik saptadı.</p>
<p>Kalıtım yoluyla aktarılan bozukluk, yirmili yaşlarda başlayıp yavaş yavaş ilerliyor. Araştırmacılar, buluşun hemen bir tedavi getirmeyeceğini, ancak risk taşıyan çocukların basit bir testle belirlenip yakından izlenebileceğini söyledi. Çalışma başka ailelerle sürdürülecek.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-045</DOCNO>
<DATE>2005/11/28</DATE>
<CATEGORY>sağlık</CATEGORY>
<TEXT>
<p>Sofradan tuzluğu kaldırın</p>
<p>Türkiye'de yetişkinlerin önerilen miktarın yaklaşık üç katı tuz tükettiği belirlendi. Kalp hekimleri, tuzun büyük bölümünün ekmek, peynir, zeytin ve turşuyla fark edilmeden alındığını, bunun yüksek tansiyona ve böbrek hastalıklarına zemin hazırladığını söyledi.</p>
<p>Yemeğin tadına bakmadan tuzluğa uzanma alışkanlığından vazgeçilmesini isteyen uzmanlar, lezzet için limon, kekik ve sumak öneriyor. Edirne'de ekmekteki tuzu azar azar düşüren fırıncılar ise müşterilerin değişikliği fark etmediğini, satışların aynı kaldığını anlatıyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-046</DOCNO>
<DATE>2005/12/05</DATE>
<CATEGORY>gündem</CATEGORY>
<TEXT>
<p>Akaryakıt kaçakçılığına gece baskını</p>
<p>Mersin açıklarında durdurulan bir teknenin gizli bölmelerinde doksan ton kaçak mazot ele geçirildi. Kıyıdaki bir depoya denizin altından hortum döşendiğini belirleyen ekipler, akaryakıt kaçakçılığı şüphesiyle beş kişiyi gözaltına aldı.</p>
<p>Depoda yapılan aramada, üzerindeki tarihler değiştirilmiş sevk belgeleri ile çok sayıda boş varil bulundu. Yetkililer, kaçak yakıtın vergi kaybına yol açmakla kalmadığını, motorlara da zarar verdiğini hatırlattı. Teknenin limana çekildiği, soruşturmanın komşu illere genişletildiği bildirildi.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-047</DOCNO>
<DATE>2006/01/09</DATE>
<CATEGORY>spor</CATEGORY>
<TEXT>
<p>Kanarya potada seriyi sürdürdü</p>
<p>Fenerbahçe, basketbol liginde İzmir deplasmanını 92-74 kazanarak üst üste sekizinci galibiyetini aldı. Maça tam saha baskıyla başlayan sarı lacivertliler, ilk çeyrekte rakibini dokuz top kaybına zorladı ve farkı erkenden çift haneye çıkardı.</p>
<p>Kanarya'da altı oyuncu on sayı barajını aşarken son bölümde gençler de süre aldı. Başantrenör, topu paylaştıkları sürece her salonda kazanabileceklerini söyledi. Liderliğini koruyan Fenerbahçe, hafta sonunda Bursa ekibini konuk edecek.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-048</DOCNO>
<DATE>2006/01/24</DATE>
<CATEGORY>sağlık</CATEGORY>
<TEXT>
<p>Uzun süren işsizlik ruh sağlığını bozuyor</p>
<p>İzmir'de yürütülen bir çalışma, bir yıldan uzun süre işsiz kalanlarda depresyon belirtilerinin çalışanlara göre iki kat sık görüldüğünü gösterdi. Görüşülen sekiz yüz kişinin çoğu uykusuzluktan yakındı, arkadaşlarıyla buluşmaktan kaçındığını anlattı.</p>
<p>Psikiyatristler, gelir kaybının yanında günlük düzenin bozulmasının da kişiyi yıprattığını, aile içindeki gerginliğin çocukların okul başarısına yansıdığını belirtti. Çalışmada, işsizlik ödeneği için başvuranlara ücretsiz psikolojik danışmanlık verilmesi ve mahallelerde dayanışma grupları kurulması önerildi.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-049</DOCNO>
<DATE>2006/02/06</DATE>
<CATEGORY>ekonomi</CATEGORY>
<TEXT>
<p>Borsada banka kâğıtlarına geri dönüş</p>
<p>Geçen haftayı satışlarla kapatan borsada yabancı yatırımcının geri dönüşü endeksi yüzde 3 yükseltti. Alımlar banka kâğıtlarında yoğunlaşırken çimento ve perakende hisseleri de günü kazançla tamamladı. İşlem hacmi son iki ayın en yüksek düzeyine çıktı.</p>
<p>Analistler, bilançoların beklenenden iyi gelmesinin yükselişi desteklediğini, ancak kâğıt üzerindeki kârın yanıltıcı olabileceğini belirtti. Küçük yatırımcıya bütün birikimini tek bir kâğıda bağlamaması öğütlendi. Döviz piyasasında ise gün sakin geçti.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-050</DOCNO>
<DATE>2006/02/20</DATE>
<CATEGORY>bilim</CATEGORY>
<TEXT>
<p>Camı ısıtıcıya çeviren ince film</p>
<p>Ankara'daki bir malzeme laboratuvarında, cam yüzeylerin buğulanmasını önleyen saydam bir film geliştirildi. Saç telinden bin kat ince olan kaplama, düşük bir elektrik akımıyla ısınarak üzerindeki buzu iki dakikada eritiyor.</p>
<p>Araştırmacılar, ince filmlerin üretiminde pahalı metaller yerine çinko kullandıklarını, böylece maliyeti üçte bire indirdiklerini açıkladı. Kaplamanın önce otobüs camlarında ve soğutucu dolap kapaklarında denenmesi planlanıyor. Çizilmeye karşı dayanıklılık testleri başarılı olursa seri üretime iki yıl içinde geçilebilecek.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-051</DOCNO>
<DATE>2006/03/06</DATE>
<CATEGORY>eğitim</CATEGORY>
<TEXT>
<p>Üç saatlik yarışa seçenek aranıyor</p>
<p>Ankara'da toplanan eğitimciler, üniversitelere girişin tek oturumluk bir teste bağlı olmasını tartıştı. Konuşmacılar, on iki yıllık emeğin üç saatte ölçülemeyeceğini, o sabah hastalanan bir gencin koca bir yıl kaybettiğini dile getirdi.</p>
<p>Toplantıdan, sınavın yılda birkaç kez yapılması ve en yüksek puanın geçerli sayılması önerisi çıktı. Bazı katılımcılar açık uçlu sorulara geçilmesini savunurken diğerleri, merkezî sınavların bütün kusurlarına karşın taşradaki öğrenci için en adil yol olduğunu söyledi.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-052</DOCNO>
<DATE>2006/03/27</DATE>
<CATEGORY>eğitim</CATEGORY>
<TEXT>
<p>Zil çalınca bütün okul okuyor</p>
<p>Çorum'daki okullarda her sabah ilk yirmi dakika okumaya ayrılıyor. Müdürden kantinciye kadar herkesin kitabını açtığı uygulama sayesinde, kütüphanelerden ödünç alınan kitapların sayısı bir yılda dört katına çıktı.</p>
<p>Öğretmenler, özet istemedikleri ve not vermedikleri için çocukların bu saati ödev gibi görmediğini anlatıyor. Başlangıçta sayfa çevirmekten sıkılan öğrenciler, şimdi teneffüste birbirlerine roman öneriyor. Kazanılan alışkanlığın tatilde de sürmesi için yazın parklara açık raflar yerleştirilecek.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-053</DOCNO>
<DATE>2006/03/30</DATE>
<CATEGORY>bilim</CATEGORY>
<TEXT>
<p>Gözler gökyüzüne çevrildi</p>
<p>Tam güneş tutulmasını izlemek için Antalya'ya gelen binlerce meraklı, öğle vakti havanın kararmasını alkışlarla karşıladı. Sahile kurulan gözlem istasyonunda on ülkeden gök bilimciler, Güneş'in taç katmanını yaklaşık dört dakika boyunca görüntüledi.</p>
<p>Tutulma sırasında sıcaklığın beş derece düştüğü, kuşların ağaçlara çekildiği gözlendi. Gözlemevi yetkilileri, bulutsuz hava sayesinde çok sağlıklı ölçümler aldıklarını söyledi. Gözlemlerden elde edilen verilerin incelenmesi aylar sürecek, fotoğraflar ise yazın sergilenecek.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-054</DOCNO>
<DATE>2006/04/03</DATE>
<CATEGORY>spor</CATEGORY>
<TEXT>
<p>Minderin şampiyonları ligi bekliyor</p>
<p>Yıldızlar güreş turnuvasında sıkletlerinde şampiyon olan altı sporcu, memleketleri Tokat'ta davul zurnayla karşılandı. Final maçlarının dördünü tuşla kazanan genç güreşçiler, takım sıralamasında da kente birincilik getirdi.</p>
<p>Antrenörleri, eski bir tütün deposunda çalışarak bu noktaya geldiklerini anlattı. Şampiyonlar, sonbaharda başlayacak güreş liginde ilk kez büyüklerle mindere çıkacak. Kentin esnafı takıma yeni bir minder almak için kampanya başlatırken kulübe kaydolmak isteyen çocukların sayısı bir haftada elliyi geçti.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-055</DOCNO>
<DATE>2006/04/17</DATE>
<CATEGORY>gündem</CATEGORY>
<TEXT>
<p>İşçilerin servis sorunu çözüldü</p>
<p>Kocaeli'deki bir sanayi bölgesinde gece vardiyasında çalışan işçilerin ulaşım sorunu, on iki işverenin ortak servis kurmasıyla çözüldü. Daha önce iş çıkışında ilk otobüsü bir saat bekleyen işçiler, artık evlerinin yakınına kadar ücretsiz götürülecek.</p>
<p>İşçi temsilcisi, uygulamanın özellikle kış aylarında büyük rahatlık sağlayacağını söyledi. Giderleri çalışan sayısına göre paylaşacak olan iş yerleri, vardiya saatlerini de birbirine uydurdu. Sekiz güzergâhta işleyecek araçların sayısı, talep olursa yıl sonunda artırılacak.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-056</DOCNO>
<DATE>2006/05/08</DATE>
<CATEGORY>ekonomi</CATEGORY>
<TEXT>
<p>Konut kredisi alacaklara hesap uyarısı</p>
<p>Faizlerin gerilemesiyle Türkiye'de konut kredisi kullananların sayısı bir yılda üçe katlandı. Kira öder gibi ev sahibi olmak isteyenler banka şubelerini doldururken büyük kentlerde daire fiyatları da hızla yükseldi.</p>
<p>Tüketici danışmanları, yalnızca aylık faize bakılmamasını, dosya masrafı ile sigorta giderlerinin de bir kenara not edilmesini öneriyor. Taksitlerin hane gelirinin üçte birini aşmaması gerektiğini belirten uzmanlar, maaşını lirayla alanların dövizle kredi kullanmaktan kaçınmasını istiyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-057</DOCNO>
<DATE>2006/05/15</DATE>
<CATEGORY>kültür</CATEGORY>
<TEXT>
<p>Avrupa sahnesine gidecek parça seçildi</p>
<p>Avrupa ülkelerinin katılacağı müzik yarışmasında Türkiye'yi temsil edecek parça, izleyici oylarıyla belirlendi. Canlı yayında sekiz adayın şarkıları dinlendi, Karadeniz ezgileri taşıyan hareketli bir beste oyların yüzde 41'ini alarak öne çıktı.</p>
<p>Şarkının Türkçe mi, İngilizce mi söyleneceği tartışmasına son noktayı koyan solist, sözlere dokunmayacaklarını açıkladı. Sahnede kendisine bir kemençeci ile dört dansçı eşlik edecek. Ekip, yarışmadan önce tanıtım için beş ülkede konser verecek.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-058</DOCNO>
<DATE>2006/05/22</DATE>
<CATEGORY>kültür</CATEGORY>
<TEXT>
<p>Tarihi köprü yeniden yayalara açıldı</p>
<p>Rize'de sel sularının ayaklarını oyduğu üç yüz yıllık kemer köprünün onarımı tamamlandı. Bölgedeki tarihi eserlerin en zariflerinden sayılan köprüde, dere yatağından toplanan özgün taşlar ve geleneksel kireç harcı kullanıldı.</p>
<p>Onarımı yürüten mimar, yapının adı bilinmeyen yerel ustaların eseri olduğunu, kemerin bugünkü hesaplarla bile kusursuz göründüğünü söyledi. Açılışta tulum eşliğinde horon oynayan köylüler, yaylaya çıkarken artık yolu uzatmayacak. Vadideki iki değirmenin onarımına da gelecek ay başlanacak.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-059</DOCNO>
<DATE>2006/06/12</DATE>
<CATEGORY>ekonomi</CATEGORY>
<TEXT>
<p>Derecelendirmecilerden cari açık uyarısı</p>
<p>Piyasalardaki dalgalanmanın ardından Türkiye'ye ilişkin raporunu yayımlayan bir derecelendirme kuruluşu, ülkenin notunu değiştirmedi ancak görünümünü olumludan durağana çevirdi. Raporda, büyüyen cari açığın kısa vadeli sermayeyle karşılanması başlıca risk olarak gösterildi.</p>
<p>Bankacılar, kararın beklendiğini ve kurlar üzerindeki etkisinin sınırlı kalacağını belirtti. Kuruluşun analisti, mali disiplin korunursa notun düşürülmesinin gündeme gelmeyeceğini, yeni bir artış içinse enflasyonun yeniden gerilemesini görmek istediklerini söyledi. Heyet sonbaharda Ankara'yı ziyaret edecek.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-060</DOCNO>
<DATE>2006/06/26</DATE>
<CATEGORY>spor</CATEGORY>
<TEXT>
<p>Voleybolda istifa depremi</p>
<p>Yeni sezon hazırlıklarına başlamak üzere olan Ankara temsilcisinde deprem yaşanıyor. Kadın voleybol takımının başantrenörü, yurt dışından aldığı teklifi kabul ederek görevinden ayrıldı. İki yardımcısı ile takım kaptanı da aynı gün kulübe veda etti.</p>
<p>Kulüp başkanı, ayrılanlara emekleri için teşekkür ederek hazırlık kampının ertelenmeyeceğini açıkladı. Takımı şimdilik altyapı sorumlusu çalıştıracak. Yönetim, ağustostaki ilk hazırlık maçına kadar yeni antrenörü belirlemeyi ve kadroya deneyimli bir pasör katmayı hedefliyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-061</DOCNO>
<DATE>2006/07/10</DATE>
<CATEGORY>gündem</CATEGORY>
<TEXT>
<p>Karpuz yükünün altından mozaik çıktı</p>
<p>Edirne'de sınırı geçmeye hazırlanan bir kamyonda, karpuzların altına gizlenmiş bin sekiz yüz yıllık taban mozaiği bulundu. Kaçakçıların taşımayı kolaylaştırmak için dokuz parçaya böldüğü mozaikte bir av sahnesinin betimlendiği bildirildi.</p>
<p>Sürücü ile yanındaki iki kişi, tarihî eserleri yurt dışına kaçırmaya teşebbüsten tutuklandı. Uzmanlar, kesim sırasında figürlerin ağır zarar gördüğünü, onarımın en az bir yıl süreceğini söyledi. Mozaiğin güneydeki bir antik kentten izinsiz kazıyla söküldüğü sanılıyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-062</DOCNO>
<DATE>2006/07/24</DATE>
<CATEGORY>sağlık</CATEGORY>
<TEXT>
<p>İşportadan alınan güneş gözlüğüne dikkat</p>
<p>Yaz sıcaklarıyla birlikte tezgâhları dolduran ucuz güneş gözlüklerinin çoğunda morötesi ışınları süzen filtre bulunmuyor. Hekimler, koyu renkli ama filtresiz camların koruma sağlamadığını, üstelik kişiye yanlış bir güven verdiğini söylüyor.</p>
<p>Yıllarca korunmasız güneşe maruz kalan gözlerde katarakt riskinin arttığına dikkat çeken uzmanlar, alışverişte camın rengine değil koruma belgesine bakılmasını öneriyor. Çocukların gözleri ışığa daha duyarlı olduğundan, öğle saatlerinde geniş kenarlı şapka takmaları da isteniyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-063</DOCNO>
<DATE>2006/08/07</DATE>
<CATEGORY>çevre</CATEGORY>
<TEXT>
<p>Rüzgâr enerjisi otuz bin evi aydınlatacak</p>
<p>Çanakkale'nin denize bakan sırtlarında kurulan yirmi türbinli santral elektrik üretmeye başladı. Rüzgâr enerjisi sayesinde otuz bin evin ihtiyacı karşılanacak, her yıl binlerce ton kömürün yakılmasının önüne geçilecek.</p>
<p>Santralin müdürü, bölgede rüzgârın yılın üç yüz günü üretime yetecek hızda estiğini söyledi. Türbinlerin arasındaki arazide tarım ve hayvancılık sürecek. Kırk metrelik kanatların taşınması için genişletilen köy yolları da asfaltlandı. İkinci bölümün iki yıl sonra açılması planlanıyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-064</DOCNO>
<DATE>2006/08/21</DATE>
<CATEGORY>gündem</CATEGORY>
<TEXT>
<p>Okullar yaz tatilinde güçlendiriliyor</p>
<p>Bursa'da olası depremlere karşı dayanıksız olduğu belirlenen yirmi üç okulda güçlendirme çalışmaları sürüyor. Binalara perde duvar ekleniyor, kolonlar çelikle sarılıyor. Onarımı ekonomik bulunmayan iki okul ise yıkılıp yeniden yapılacak.</p>
<p>Mühendisler, hazırlıkların büyük bir depremde can kaybını önlemeyi amaçladığını, okulların afet sonrasında barınak olarak da kullanılabileceğini söyledi. Çalışmaların ders yılına yetişmemesi durumunda öğrenciler birkaç hafta komşu okullarda ikili öğretim görecek. Gelecek yaz sıra yurt binalarına gelecek.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-065</DOCNO>
<DATE>2006/09/11</DATE>
<CATEGORY>ekonomi</CATEGORY>
<TEXT>
<p>Avrupa'da her galibiyet kasayı dolduruyor</p>
<p>Şampiyonlar Ligi'nin futbol kulüplerine sağladığı gelir, yayın sözleşmeleriyle birlikte hızla büyüyor. Spor ekonomistlerinin hesabına göre gruplara kalan bir Türk takımı, bilet ve forma satışları da eklendiğinde yıllık bütçesinin dörtte birini altı maçta çıkarabiliyor.</p>
<p>Uzmanlar, bu paraya güvenerek pahalı transfer yapmanın riskli olduğunu, ön elemede yenen tek bir golün bütün hesapları bozabileceğini belirtiyor. Raporda, turnuvadan gelen kazancın bir bölümünün altyapıya ve tesislere ayrılması öneriliyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-066</DOCNO>
<DATE>2006/09/18</DATE>
<CATEGORY>bilim</CATEGORY>
<TEXT>
<p>Az suyla yetişen nohut geliştirildi</p>
<p>Eskişehir'deki tarım araştırmacıları, dokuz yıllık ıslah çalışmasının sonunda kuraklığa dayanıklı bir nohut çeşidi elde etti. Kökleri daha derine inen bitki, yağışın az olduğu deneme tarlalarında bilinen çeşitlerden yüzde 20 fazla ürün verdi.</p>
<p>Ekip, kurak yıllarda baklagil üreticisinin hasadının üçte birini yitirdiğini hatırlattı. Yabani nohutlarla yapılan melezlemeye dayanan çeşit, dik büyüdüğü için makineyle de toplanabiliyor. Çoğaltılan tohumların iki yıl sonra çiftçilere dağıtılması planlanıyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-067</DOCNO>
<DATE>2006/10/02</DATE>
<CATEGORY>kültür</CATEGORY>
<TEXT>
<p>Antalya'da büyük ödül bir ilk filme</p>
<p>Antalya'da düzenlenen Kıyı Filmleri Festivali'nde büyük ödülü, bir deniz feneri bekçisinin son kışını anlatan yapım kazandı. İlk filmiyle yarışan genç yönetmen, ödülünü çekimler boyunca ekibi evlerinde ağırlayan köylülere adadı.</p>
<p>Sekiz gün süren festivalde on dört ülkeden altmış yapım gösterildi. Jüri, oyunculuk ödülünü iki kadın oyuncu arasında paylaştırırken seyirci ödülü bir aile güldürüsüne gitti. Festivalin yöneticisi, salonların ilk kez sabah seanslarında bile dolduğunu, gelecek yıl programın uzatılacağını söyledi.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-068</DOCNO>
<DATE>2006/10/09</DATE>
<CATEGORY>ekonomi</CATEGORY>
<TEXT>
<p>Diplomalı gençler işsizliğin pençesinde</p>
<p>Üniversiteyi bitiren gençlerin ilk maaşlarını almak için ortalama on dört ay beklediği ortaya çıktı. Altı kentte dört bin mezunla yapılan ankete katılanların yarısı, işsizliği hayatlarının en büyük kaygısı olarak gösterdi.</p>
<p>Eskişehir'de yaşayan bir kimya mezunu, seksen yere başvurduğunu anlatarak "Herkes deneyim istiyor ama kimse deneyim kazanma fırsatı vermiyor" dedi. Uzmanlara göre gençlerdeki işsizliğin azalması için stajların yaygınlaşması ve bölüm kontenjanlarının piyasanın ihtiyacına göre belirlenmesi gerekiyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-069</DOCNO>
<DATE>2006/10/30</DATE>
<CATEGORY>spor</CATEGORY>
<TEXT>
<p>Maratonda son yüz metre nefes kesti</p>
<p>İzmir'de körfez boyunca koşulan maratonu, bitişe yüz metre kala atağa kalkan Erzurumlu bir atlet kazandı. Otuzuncu kilometreden sonra yan yana koşan iki sporcu arasındaki fark yalnızca üç saniye oldu. Kadınlarda parkur rekoru kırıldı.</p>
<p>Serin havada yapılan yarışa yirmi ülkeden iki bin kişi katıldı. Yetmiş dört yaşındaki emekli bir öğretmen, son metreleri torunlarıyla el ele geçerek günün en büyük alkışını aldı. Kayıt gelirleri engelli sporculara bağışlandı.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-070</DOCNO>
<DATE>2006/11/15</DATE>
<CATEGORY>spor</CATEGORY>
<TEXT>
<p>Kara Kartal potada Avrupa'ya iyi başladı</p>
<p>Beşiktaş'ın basketbolcuları, Avrupa kupasındaki ilk sınavlarında Polonya deplasmanından 79-71'lik galibiyetle döndü. Dış atışlarda on iki isabet bulan siyah beyazlılar, ilk çeyrekte ele geçirdikleri üstünlüğü maçın sonuna kadar korudu.</p>
<p>Sakatlıktan yeni çıkan pivot, 18 sayı ve 11 ribauntla takımını sırtladı. Başantrenör, savunmadan memnun olduğunu ancak top kayıplarını azaltmaları gerektiğini söyledi. Kara Kartal, gruptaki ikinci karşılaşmasında gelecek salı kendi salonunda İtalyan rakibini ağırlayacak.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-071</DOCNO>
<DATE>2006/11/27</DATE>
<CATEGORY>ekonomi</CATEGORY>
<TEXT>
<p>Fabrikalar hurda kağıt bulamıyor</p>
<p>Ambalaj üreticileri, iç piyasadan yeterince kullanılmış kağıt toplanamadığı için ham maddeyi ithal etmek zorunda kalıyor. Sektör temsilcilerine göre Türkiye'de tüketilen kağıdın yarıdan fazlası, yemek artıklarıyla karıştığı için geri dönüşüme giremeden çöpe gidiyor.</p>
<p>Çorlu'daki bir karton fabrikasının müdürü, aynı lifin beş altı kez işlenebildiğini, bunun su ve elektrik giderini de düşürdüğünü anlattı. Sanayiciler, apartmanlara ayrı kutular konulmasını ve atıkların kaynağında ayrılmasının özendirilmesini istiyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-072</DOCNO>
<DATE>2006/12/11</DATE>
<CATEGORY>sağlık</CATEGORY>
<TEXT>
<p>Topuktan alınan birkaç damla kan hayat kurtarıyor</p>
<p>Yeni doğan bebeklere yapılan topuk kanı testi sayesinde Konya'da bu yıl on dört çocuğa erken dönemde fenilketonüri tanısı kondu. Anne ve babadan genlerle aktarılan hastalığın, tedavi edilmediğinde kalıcı zihinsel engele yol açtığı biliniyor.</p>
<p>İlk haftalarda özel diyete başlayan bebekler ise yaşıtları gibi gelişiyor. Çocuk hekimleri, kalıtsal metabolizma hastalıklarının Türkiye'de akraba evlilikleri nedeniyle daha sık görüldüğünü hatırlattı. Aileler, düşük proteinli gıdaların daha kolay bulunmasını istiyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-073</DOCNO>
<DATE>2006/12/25</DATE>
<CATEGORY>eğitim</CATEGORY>
<TEXT>
<p>Açıları okul bahçesinde öğreniyorlar</p>
<p>Aydın'da bir matematik öğretmeni, geometri dersini sınıftan bahçeye taşıdı. Kartondan yaptıkları açıölçerlerle bayrak direğinin tepesine bakan öğrenciler, buldukları açı ve adımladıkları uzaklık yardımıyla direğin boyunu hesapladı.</p>
<p>Dar ve geniş açıları yere gerilen iplerle gösteren öğretmen, çocukların dokunabildikleri bilgiyi unutmadığını söyledi. Yöntemin uygulandığı sınıflarda matematik not ortalaması bir dönemde on puan yükseldi. Öğrenciler baharda, gölgenin açısından yararlanarak okulun duvarına bir güneş saati yapacak.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-074</DOCNO>
<DATE>2007/01/15</DATE>
<CATEGORY>eğitim</CATEGORY>
<TEXT>
<p>Dershane faturası aileleri zorluyor</p>
<p>Çocuğunu üniversite sınavına hazırlayan bir ailenin, yıllık gelirinin ortalama beşte birini kurslara ve özel derslere ayırdığı hesaplandı. İstanbul'da iki bin veliyle yapılan araştırmaya göre her dört aileden biri taksitleri ödeyebilmek için borçlanıyor.</p>
<p>Araştırmada, lise son sınıf öğrencilerinin haftada yirmi saatini dershanede geçirdiği, sporu ve müziği bıraktığı da saptandı. Eğitimciler, sınavdaki yarışın giderek bir bütçe yarışına dönüştüğünü belirterek okullardaki ücretsiz hazırlık kurslarının güçlendirilmesini istedi.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-075</DOCNO>
<DATE>2007/01/29</DATE>
<CATEGORY>gündem</CATEGORY>
<TEXT>
<p>Şiddetli rüzgâr vapurları iskeleye bağladı</p>
<p>Marmara'da hızı saatte doksan kilometreye ulaşan lodos, deniz ulaşımını durdurdu. Vapur seferlerinin iptal edilmesiyle köprülerde uzun kuyruklar oluştu. Şiddetli rüzgâr Bursa'da çatıları uçurdu, Yalova'da iki balıkçı teknesini kıyıya sürükledi.</p>
<p>Devrilen ağaçların enerji hatlarını koparması yüzünden on dört köye gece boyunca elektrik verilemedi. Rüzgârın yarın öğleden sonra hafifleyerek yerini yağmura bırakması bekleniyor. Yetkililer, baca gazı zehirlenmelerine karşı yatmadan önce sobaların söndürülmesini istedi.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-076</DOCNO>
<DATE>2007/02/12</DATE>
<CATEGORY>ekonomi</CATEGORY>
<TEXT>
<p>İşsizliğe karşı meslek kursu</p>
<p>Gaziantep'te işsizlikle mücadele amacıyla açılan meslek kurslarını bitiren 900 kişiden 640'ı fabrikalara yerleştirildi. Kaynakçılık, dokuma ve makine bakımı dallarında dört ay süren eğitim boyunca katılımcıların yol ve yemek giderleri de karşılandı.</p>
<p>Projenin yöneticisi, kentte binlerce işsiz varken sanayicinin usta bulamadığına dikkat çekerek "Sorunun kaynağında mesleksizlik yatıyor" diye konuştu. Gelecek dönemde bir yıldan uzun süredir boşta olanlara öncelik verilecek, küçük çocuğu olan kursiyerler için de kreş açılacak.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-077</DOCNO>
<DATE>2007/02/26</DATE>
<CATEGORY>bilim</CATEGORY>
<TEXT>
<p>Kayadaki kitabe okundu</p>
<p>Van Gölü'nün kuzeyinde yol çalışması sırasında ortaya çıkan Urartu kitabesinin çözümü tamamlandı. Çivi yazısıyla kazınmış on dört satırda, bir sulama kanalının açılışı ve çevresine dikilen üzüm bağları anlatılıyor.</p>
<p>Aşınmış işaretleri okumak için taşı geceleri yandan ışık vererek fotoğraflayan dil bilimciler, metinde daha önce bilinmeyen bir kent adına da rastladı. Kitabenin, bölgedeki tarımın tarihi açısından önemli bir belge olduğu belirtildi. Taş, bulunduğu yerde cam bir örtüyle korunacak.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-078</DOCNO>
<DATE>2007/03/05</DATE>
<CATEGORY>çevre</CATEGORY>
<TEXT>
<p>Sokak toplayıcıları kooperatif kurdu</p>
<p>Ankara'da çekçekleriyle sokak sokak dolaşarak kâğıt ve karton toplayan seksen kişi bir kooperatifte birleşti. Topladıklarını ortak depoda balyalayan üyeler, aracıları devreden çıkarınca kilo başına üçte bir daha fazla kazanmaya başladı.</p>
<p>Kooperatif, her gün on iki ton kâğıdı yeniden işlenmek üzere fabrikalara gönderiyor. Üyelere eldiven ve fosforlu yelek dağıtıldı. On yıldır toplayıcılık yapan kooperatif başkanı, "Bu kentin atığını yıllardır biz geri dönüştürüyoruz, artık emeğimiz görülsün" dedi.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-079</DOCNO>
<DATE>2007/03/12</DATE>
<CATEGORY>sağlık</CATEGORY>
<TEXT>
<p>Glokom belirti vermeden ilerliyor</p>
<p>Halk arasında göz tansiyonu olarak bilinen glokomun, hastaların yarısında ancak kalıcı görme kaybı başladıktan sonra fark edildiği bildirildi. Bursa'da bir meydana kurulan çadırda ölçüm yaptıran bin kişiden yirmi altısı hastaneye yönlendirildi.</p>
<p>Uzmanlar, gözün içindeki basıncın görme sinirini yavaş yavaş yıprattığını, erken tanı konduğunda ilerlemenin çoğunlukla damlayla durdurulabildiğini anlattı. Kırk yaşını geçenlere, hiçbir yakınmaları olmasa da gözlerini düzenli aralıklarla kontrol ettirmeleri önerildi.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-080</DOCNO>
<DATE>2007/03/19</DATE>
<CATEGORY>kültür</CATEGORY>
<TEXT>
<p>Kaçırılan heykel otuz yıl sonra yurda döndü</p>
<p>Burdur yakınlarındaki bir ören yerinden çalınarak Avrupa'ya kaçırılan bronz çocuk heykeli Türkiye'ye getirildi. Bir açık artırma kataloğunda fark edilen eserin Anadolu kökenli olduğu, müze deposunda saklanan kırık ayağının gövdeye tam oturmasıyla kanıtlandı.</p>
<p>İade için dört yıl uğraşan hukukçular, kaçakçılığın izini sürmenin belgesiz eserlerde çok daha güç olduğunu belirtti. Türkiye'nin yurt dışından geri istediği onlarca parça daha bulunuyor. Heykel, bakımı tamamlanınca ayağıyla birleştirilerek sergilenecek.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-081</DOCNO>
<DATE>2007/04/09</DATE>
<CATEGORY>sağlık</CATEGORY>
<TEXT>
<p>Kaygı, öğrenciye bildiğini unutturuyor</p>
<p>Bahar aylarıyla birlikte mide ağrısı ve çarpıntı yakınmasıyla hekime başvuran öğrencilerin sayısı arttı. Psikologlar, ilkokuldaki yazılılardan üniversiteye giriş sınavlarına kadar her aşamada görülebilen aşırı kaygının dikkati dağıttığını ve hatırlamayı güçleştirdiğini söylüyor.</p>
<p>Uzmanlar anne babalara, çocuklarını komşunun çocuğuyla kıyaslamamalarını ve sevgilerini başarıya bağlamamalarını öğütlüyor. Düzenli yürüyüş, nefes alıştırmaları ve akşamları kahveden uzak durmak çoğu öğrenciye iyi geliyor. Yakınmalar haftalarca sürerse bir uzmana danışılması öneriliyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-082</DOCNO>
<DATE>2007/04/16</DATE>
<CATEGORY>sağlık</CATEGORY>
<TEXT>
<p>Hemofilili çocuklar kampta buluştu</p>
<p>Kanın pıhtılaşmasını güçleştiren kalıtsal bir hastalıkla yaşayan kırk çocuk, Bolu'da düzenlenen kampta bir araya geldi. Hemofilili çocuklar hemşirelerin gözetiminde ilaçlarını kendi başlarına uygulamayı öğrendi, eklemlerini güçlendirmek için her gün havuza girdi.</p>
<p>Hastalığın çoğunlukla taşıyıcı anneden erkek çocuğa geçtiğini anlatan hekimler, düzenli tedaviyle okula gitmenin ve uygun sporları yapmanın mümkün olduğunu belirtti. Kampa katılan bir anne, oğlunun ilk kez kendisini arkadaşlarından farklı hissetmediğini söyledi.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-083</DOCNO>
<DATE>2007/05/07</DATE>
<CATEGORY>ekonomi</CATEGORY>
<TEXT>
<p>Tezgâhlar sustu, kasaba boşalıyor</p>
<p>Denizli'nin dokumacılıkla geçinen bir beldesinde, ucuz ithal kumaşla rekabet edemeyen atölyelerin yarısı son iki yılda kapandı. Bin iki yüz kişi ekmek kapısını yitirirken kahvehaneler sabahın erken saatlerinden itibaren dolmaya başladı.</p>
<p>Yirmi yıllık bir dokuma ustası, on aydır çalmadığı kapı kalmadığını, elli yaşından sonra kimsenin kendisini çalıştırmak istemediğini söyledi. Bakkalların veresiye defterleri kabarırken gençler, otellerde mevsimlik de olsa bir kadro bulma umuduyla Antalya'nın yolunu tutuyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-084</DOCNO>
<DATE>2007/05/21</DATE>
<CATEGORY>kültür</CATEGORY>
<TEXT>
<p>Köy çocukları mavi otobüsün yolunu gözlüyor</p>
<p>Van'da gezici kütüphaneye dönüştürülen eski bir yolcu otobüsü, iki haftada bir otuz köye uğruyor. Raflarında dört bin kitap taşıyan aracın üye sayısı ilk yılında iki bini geçti. En çok serüven romanları ve masallar isteniyor.</p>
<p>Aracın kütüphanecisi, daha önce ders kitabından başka bir şey okumamış çocukların artık ayda üç dört kitabı bitirdiğini söyledi. Okuma merakı büyüklere de geçince raflara arıcılık, çocuk bakımı ve yemek kitapları eklendi.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-085</DOCNO>
<DATE>2007/06/04</DATE>
<CATEGORY>spor</CATEGORY>
<TEXT>
<p>Hentbolda kupa yedi metre atışlarıyla geldi</p>
<p>Kadınlar hentbol kupasının final maçında İzmir temsilcisi, Ankaralı rakibini yedi metre atışları sonunda 33-32 yendi. Normal süresi ve uzatmaları berabere biten maç, salondaki iki bin seyirciye soluk aldırmadı.</p>
<p>Son iki atışı kurtaran on sekiz yaşındaki yedek kaleci, karşılaşmanın en değerli oyuncusu seçildi. Dar açıdan attığı gollerle takımını oyunda tutan kaptan, kupayı kaldırdıktan sonra sporu bıraktığını açıkladı. Şampiyon ekip, gelecek sezon Türkiye'yi Avrupa'da temsil edecek.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-086</DOCNO>
<DATE>2007/06/18</DATE>
<CATEGORY>kültür</CATEGORY>
<TEXT>
<p>Mardin'in damlarında belgesel geceleri</p>
<p>Mardin'in ilk belgesel sinema festivalinde perdeler taş evlerin damlarına kuruldu. Minderlerini alıp gelen mahalleliler, beş gece boyunca göçü, unutulan zanaatları ve sınır köylerindeki yaşamı anlatan filmleri yıldızların altında izledi.</p>
<p>Festivalin en çok alkış alan konuğu, kendi hayatını perdede ilk kez gören yaşlı bir bakır ustası oldu. Gösterimlerin ardından yönetmenlerle yapılan söyleşiler gece yarısına kadar sürdü. Seçkideki filmlerden altısı, yaz boyunca gezici bir ekiple çevre ilçelere de götürülecek.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-087</DOCNO>
<DATE>2007/07/09</DATE>
<CATEGORY>spor</CATEGORY>
<TEXT>
<p>Beşiktaş pota altını güçlendirdi</p>
<p>Beşiktaş basketbol takımı, yeni sezon öncesinde Litvanyalı bir pivot ve genç bir yerli oyun kurucuyla ikişer yıllık sözleşme imzaladı. Geçen sezon ribauntlarda zorlanan siyah beyazlılar, böylece transfer çalışmalarını büyük ölçüde tamamladı.</p>
<p>Şube sorumlusu, hedeflerinin final oynamak olduğunu, altyapıdan üç oyuncunun da kadroya alınacağını açıkladı. Takım ağustos ortasında Bolu'da kampa girecek ve altı hazırlık maçı yapacak. Sezonluk biletler gelecek hafta, geçen yılın fiyatlarıyla satışa çıkacak.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-088</DOCNO>
<DATE>2007/07/16</DATE>
<CATEGORY>çevre</CATEGORY>
<TEXT>
<p>Kuraklık Konya Ovası'nda buğdayı vurdu</p>
<p>Bahar yağmurlarının yağmadığı Konya Ovası'nda kuraklık, buğday verimini yarı yarıya düşürdü. Boyu bir karışı geçmeyen ekinleri biçtirmeye değer bulmayan bazı çiftçiler, tarlalarını koyun sürülerine açtı. Samanın fiyatı iki ayda üçe katlandı.</p>
<p>Ziraat mühendisleri, kuraklığın etkilerinin sonbaharda pancar ve mısırda da görüleceğini söylüyor. Kuyularda su seviyesi hızla inerken üreticiler, borçlarının ertelenmesini ve damla sulamaya geçiş için destek verilmesini bekliyor. Tohumluk sıkıntısı yaşanmasından da endişe ediliyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-089</DOCNO>
<DATE>2007/08/06</DATE>
<CATEGORY>gündem</CATEGORY>
<TEXT>
<p>Barajlar dibi gördü, musluklar sırayla akacak</p>
<p>Son kırk yılın en ağır kuraklığını yaşayan İç Anadolu'da, içme suyu barajlarındaki doluluk yüzde 8'e geriledi. Üç il merkezinde mahallelere gelecek haftadan itibaren gün aşırı su verilecek. Hastanelerin ihtiyacı tankerlerle karşılanacak.</p>
<p>Kuraklığa karşı alınan önlemler kapsamında hortumla araç yıkamak ve çim sulamak yasaklandı. Kesinti haberi bidon ve depo satışlarını artırırken hekimler, uzun süre açık kapta bekletilen suyun içilmemesi konusunda yurttaşları uyardı.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-090</DOCNO>
<DATE>2007/08/13</DATE>
<CATEGORY>kültür</CATEGORY>
<TEXT>
<p>Emekli postacının bestesi birinci oldu</p>
<p>Çeşme'de amatör besteciler için düzenlenen yarışmayı, altmış sekiz yaşındaki emekli bir postacı kazandı. Sahibine ulaşmayan bir mektubu anlatan hicaz şarkısıyla üç yüz rakibini geride bırakan besteci, nota yazmayı emekli olduktan sonra öğrendiğini söyledi.</p>
<p>Finalistlerin şarkılarını kalede kurulan sahnede genç solistler seslendirdi. Yarışmanın seçici kurulu, ikinciliği bir tıp öğrencisinin tangosuna verdi. Birinci, para ödülüyle yeni bir ut alacağını ve çekmecesinde kırk bestenin daha beklediğini anlattı.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-091</DOCNO>
<DATE>2007/08/30</DATE>
<CATEGORY>spor</CATEGORY>
<TEXT>
<p>Kara Kartal devler arenasında</p>
<p>Beşiktaş, ön eleme turunun rövanşında İskandinav rakibini 3-1 yenerek Şampiyonlar Ligi'ne katılma hakkı kazandı. İlk maçı tek golle kaybeden Kara Kartal, Dolmabahçe'de devreye de geride girmesine karşın ikinci yarıda bambaşka bir futbol sergiledi.</p>
<p>Turu getiren golü, uzatma dakikalarında altyapıdan yetişen on dokuz yaşındaki forvet attı. Siyah beyazlı taraftarlar sabaha kadar semtte kutlama yaptı. Kulüp başkanı, gruptaki rakipler kim olursa olsun bu takıma güvendiğini söyledi.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-092</DOCNO>
<DATE>2007/09/10</DATE>
<CATEGORY>çevre</CATEGORY>
<TEXT>
<p>Göl çekildi, flamingolar gitti</p>
<p>Tuz Gölü çevresindeki sulak alanlar, iki yıldır süren kuraklık yüzünden çatlamış toprağa döndü. Her yaz binlerce flamingonun kuluçkaya yattığı adacıklar karayla birleşince yuvalar tilkilere açık hâle geldi, kuşların çoğu bölgeyi terk etti.</p>
<p>Sayım yapan biyologlar, yavru sayısının geçen yılın dörtte birine indiğini bildirdi. Kuraklıktan sazcılıkla geçinen köyler de etkilendi. Uzmanlar, gölü besleyen derelerden tarlalara su çekilmesi sınırlanmazsa yağışlı bir kışın bile kaybı gidermeye yetmeyeceğini belirtiyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-093</DOCNO>
<DATE>2007/09/24</DATE>
<CATEGORY>ekonomi</CATEGORY>
<TEXT>
<p>Gözlük çerçevesinde yerli tasarım atağı</p>
<p>İstanbul'daki gözlük üreticileri, kendi tasarımlarıyla Avrupa vitrinlerine girmeye başladı. Yıllarca yabancı markalar için fason çalışan atölyelerin ihracatı bu yıl yüzde 35 arttı. Ceviz ağacından yapılan el işi çerçeveler, İtalya'daki bir fuarda göz doldurdu.</p>
<p>Gözlükçüler, müşterilerin artık giysisine göre birkaç çerçeve aldığını, kalın ve renkli modellerin yeniden gözde olduğunu anlatıyor. Sektörün sağlıklı büyümesi için tasarımcı yetiştirilmesi gerektiğini belirten üreticiler, gözünü şimdi Japonya pazarına dikti.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-094</DOCNO>
<DATE>2007/10/01</DATE>
<CATEGORY>ekonomi</CATEGORY>
<TEXT>
<p>İhracatçı not artışı bekliyor</p>
<p>Yurt dışından borçlanan sanayiciler, ülkenin kredi notunun ekonomideki iyileşmeyi yansıtmadığı görüşünde. Kayseri'de düzenlenen bir toplantıda, Türkiye'deki şirketlerin aynı makineyi almak için Orta Avrupalı rakiplerinden iki puan fazla faiz ödediği dile getirildi.</p>
<p>Toplantıya katılan bir iktisatçı, şirketlerin notlarının çoğu zaman ülke tavanına takıldığını, büyük emeklilik fonlarının da bu yüzden uzak durduğunu anlattı. İktisatçıya göre tasarruf oranı yükselmedikçe derecelendirme kuruluşlarından kısa sürede iyi haber beklemek gerçekçi değil.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-095</DOCNO>
<DATE>2007/10/15</DATE>
<CATEGORY>kültür</CATEGORY>
<TEXT>
<p>Müzelerdeki her parçaya dijital kimlik</p>
<p>Ege'deki dokuz müzede, depolarda bekleyen seksen bin buluntunun fotoğraflanarak bilgisayara kaydedilmesine başlandı. Yıpranmış envanter defterlerinin yerini alacak sistemde her parçanın ölçüsü, bulunduğu yer ve geçirdiği onarımlar görülebilecek.</p>
<p>Projenin öncelikli amacı, araştırmacıların koleksiyonlara uzaktan ulaşmasını sağlamak. Kayıtların gümrüklerle paylaşılması sayesinde çalınan eserlerin sınırda tanınması ve kaçakçılığın zorlaşması da bekleniyor. Arkeoloji öğrencilerinin gönüllü olarak katıldığı çalışma üç yılda tamamlanacak, seçilen parçalar sanal bir sergide tanıtılacak.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-096</DOCNO>
<DATE>2007/11/05</DATE>
<CATEGORY>gündem</CATEGORY>
<TEXT>
<p>Mahalle gönüllüleri enkaz başında ders aldı</p>
<p>Düzce'de ev kadınları, esnaf ve öğrencilerden oluşan yüz elli gönüllü, beş haftalık deprem eğitimini tamamladı. Katılımcılar gaz vanasını kapatmayı, küçük yangınları söndürmeyi ve yaralıyı omurgasına zarar vermeden taşımayı uygulamalı olarak öğrendi.</p>
<p>Eğitmenler, depremden sonraki ilk saatlerde enkazdan çıkarılanların çoğunu komşularının kurtardığına dikkat çekti. Her mahalleye jeneratör, kriko ve ilk yardım malzemesi bulunan birer konteyner yerleştirildi. Gönüllüler, hazırlıklı kalmak için altı ayda bir yeniden toplanacak.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-097</DOCNO>
<DATE>2007/11/12</DATE>
<CATEGORY>kültür</CATEGORY>
<TEXT>
<p>Yerli yapımlar salon bulmakta zorlanıyor</p>
<p>Bu sezon gösterime girecek yerli film sayısının kırkı bulması, yapımcılar arasında salon yarışını kızıştırdı. Sinema sahipleri hasılatı yüksek güldürülere öncelik verirken küçük bütçeli yapımlar çoğu zaman bir hafta içinde afişten iniyor.</p>
<p>Bir yapımcı, yurt dışındaki festivallerden üç ödülle dönen filmlerinin yalnızca dört kopyayla gösterilebildiğini, seyircinin çoğuna yine festivallerde ulaştıklarını anlattı. Sektör temsilcileri, bağımsız yapımlara yer ayıran salonlara kira desteği verilmesini ve hafta içi bilet fiyatlarının düşürülmesini öneriyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-098</DOCNO>
<DATE>2007/11/19</DATE>
<CATEGORY>ekonomi</CATEGORY>
<TEXT>
<p>Yatırımcılar rüzgarın peşinde</p>
<p>Doğal gaz faturasının kabarması, elektrik üreticilerini Ege ve Marmara'nın rüzgarlı tepelerine yöneltti. Balıkesir, Manisa ve Hatay'da yüzlerce ölçüm direği dikilirken türbin siparişlerinde bekleme süresi iki yıla çıktı.</p>
<p>Mühendisler, Türkiye'nin elektriğinin önemli bir bölümünü rüzgardan sağlayabileceğini, ancak iletim hatlarının güçlendirilmesi gerektiğini belirtiyor. Kule ve kanatların yurt içinde üretilmesi için İzmir'de bir fabrika kuruluyor. Yatırımcılar, ürettikleri enerjiye daha uzun süreli alım güvencesi verilmesini istiyor.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-099</DOCNO>
<DATE>2007/12/10</DATE>
<CATEGORY>bilim</CATEGORY>
<TEXT>
<p>Öğrencilerin robotu labirenti dokuz saniyede çözdü</p>
<p>Ankara'da düzenlenen robot yarışmasında, Konyalı meslek lisesi öğrencilerinin yaptığı avuç içi büyüklüğündeki araç birinci oldu. Duvarları kızılötesi algılayıcılarla tanıyan robot, ilk turda haritasını çıkardığı labirentin çıkışına ikinci turda dokuz saniyede ulaştı.</p>
<p>Üniversite takımlarını geride bırakan gençler, motorları bozuk bir yazıcıdan söktüklerini, yazılımı ise yurtta geceleri geliştirdiklerini anlattı. Ekibin yeni hedefi, su borularının içinde ilerleyerek kaçakları bulan bir araç yapmak. Okul, bunun için atölye ayırdı.</p>
</TEXT>
</DOC>
<DOC>
<DOCNO>ornek-100</DOCNO>
<DATE>2007/12/24</DATE>
<CATEGORY>gündem</CATEGORY>
<TEXT>
<p>Gece treni yirmi yıl sonra yeniden yolda</p>
<p>Rayların yenilenmesi için uzun süredir kapalı tutulan bir İç Ege hattında yolcu seferleri yeniden başladı. Akşam İzmir'den kalkan ilk tren, ara istasyonlarda çiçeklerle ve sıcak simitle karşılandı. Yolculuk süresi eskisine göre iki saat kısaldı.</p>
<p>Yataklı ve yemekli vagonları bulunan trenin yılbaşı biletleri ilk günden tükendi. Hattın eski makinistlerinden biri de açılış seferine konuk oldu. İstasyon çevresindeki esnaf, kapalı duran dükkânların yeniden açılmasını umuyor.</p>
</TEXT>
</DOC>
