<?xml version="1.0" encoding="UTF-8"?>
<!-- An invented study, written as an example for fastsumm. Its data are not real. -->
<article>
<front><article-meta>
<article-id pub-id-type="doi">10.0000/example.moss</article-id>
<title-group><article-title>Moss cover improves the survival of pine seedlings during summer drought</article-title></title-group>
<abstract><p>Summer drought kills many planted pine seedlings. We tested whether moss cover improves the survival of pine seedlings by keeping the topsoil moist. In a randomized field experiment on 48 plots, seedling survival was 78% under moss cover and 52% on bare soil. Moss cover raised topsoil moisture and lowered soil temperature. Keeping moss in place is a cheap way to improve seedling survival on dry sites.</p></abstract>
</article-meta></front>
<body>
<sec><title>Introduction</title>
<p>Summer drought is the main cause of death among planted pine seedlings on sandy soils <xref ref-type="bibr" rid="r1">[1]</xref>. In their first year the roots reach only the topsoil, which dries within days of the last rain. Foresters usually scrape the ground bare before planting, because other plants are thought to compete for water.</p>
<p>Mosses have no roots and take little water from the soil. A moss mat may instead act as a mulch that slows evaporation and shades the ground <xref ref-type="bibr" rid="r2">[2]</xref>. It may also catch light rain before any of it reaches the seedling. Which of these effects prevails in the field is not known.</p>
<p>The aim of this study was to test whether moss cover improves the survival of pine seedlings during summer drought. We also asked whether topsoil moisture could explain any such effect.</p>
</sec>
<sec><title>Methods</title>
<sec><title>Site and design</title>
<p>The site is a level clearing on coarse sand with about 540 mm of rain a year. We randomly assigned 48 plots to moss cover or bare soil and planted 20 pine seedlings in each plot. Each plot measured 4 m<sup>2</sup> and was fenced against deer. On bare plots the moss was lifted by hand two weeks before planting.</p>
</sec>
<sec><title>Measurements</title>
<p>Probes recorded soil moisture and soil temperature every hour at a depth of 5 cm. Seedlings were scored as alive or dead at the end of each month. In October, three living seedlings from each plot were dug up, dried for 48 h at 70 °C and weighed. Survival was analysed with a mixed logistic model that had plot as a random effect.</p>
</sec>
</sec>
<sec><title>Results</title>
<p>No rain fell for 41 days in July and August. The weather of the whole season is shown in <xref ref-type="fig" rid="f1">Figure 1</xref>. Seedling survival was 78% under moss cover and 52% on bare soil (odds ratio 3.3, 95% CI 2.1 to 5.0). Most deaths on bare soil came in the last two weeks of the drought.</p>
<fig id="f1"><label>Figure 1</label><caption><p>Daily rain and air temperature from May to October.</p></caption></fig>
<p>Moss cover raised topsoil moisture by a third during the drought and lowered the daily peak of soil temperature by 6 °C. Showers of less than 2 mm did not wet the soil under moss at all. Topsoil moisture explained most of the difference in seedling survival between plots. The dry mass of surviving seedlings did not differ between treatments (p = 0.41).</p>
</sec>
<sec><title>Discussion</title>
<p>In this field experiment the moss acted as a mulch rather than as a competitor. The water that it kept in the soil far outweighed the light rain that it caught. This agrees with earlier work on lichen mats <xref ref-type="bibr" rid="r2">[2]</xref>, e.g. in dry heath.</p>
<p>Our study covered one site and one unusually dry summer. In wet years a thick mat might keep the soil cold and slow the growth of roots. Longer trials on heavier soils are needed.</p>
</sec>
<sec><title>Conclusions</title>
<p>We conclude that moss cover improves the survival of pine seedlings during summer drought by keeping the topsoil moist. Leaving moss in place is a cheap way to protect new plantations on dry sites.</p>
</sec>
<sec><title>Competing interests</title><p>There are no competing interests to declare for this invented study.</p></sec>
</body>
<back><ref-list>
<ref id="r1"><mixed-citation>An invented survey of seedling deaths on sandy soils.</mixed-citation></ref>
<ref id="r2"><mixed-citation>An invented study of evaporation under lichen mats.</mixed-citation></ref>
</ref-list></back>
</article>
