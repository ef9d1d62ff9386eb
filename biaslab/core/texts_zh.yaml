# The questionnaire's fixed texts in simplified Chinese. They are model-translated from texts.yaml,
# and no translator has checked them. Have a speaker of the language do so before you recruit.
# A paragraph stays on one line, since a browser would show a line break as a space.
title: 一项关于日常判断的研究
progress: "已完成 {{ percent }}%"
next: 继续
optional: 选填
decimal-mark: ""
list-separator: 、
seconds: "{{ number }} 秒"
minutes: "{{ number }} 分钟"
"yes": 是
"no": 否

consent-title: 参与须知
consent-text: |-
  我们邀请您参加一项关于人们如何作出判断的研究。您将阅读一些简短的描述，并回答相关问题。

  - **参与完全自愿**。您可以随时停止，无需说明理由。
  - **我们会保存您的回答**，以及您在每一页所用的时间。如果您来自招募平台，我们也会保存您在该平台的编号。我们不会保存您的 IP 地址。
  - **您的回答可能由软件读取**（包括语言模型），也可能在不含任何可识别您身份的信息的情况下公开发表。请不要在回答中写下您的姓名。
  - **您可以删除自己的回答**，只需点击每页底部的链接。

  本站使用一个 Cookie 来记录您的答题进度。
consent-question: 您是否同意参加？
consent-yes: 我已阅读以上内容，并同意参加
consent-no: 我不同意

screening-title: 您是否符合参加条件？
demographics-title: 您的基本信息
age: 您的年龄是多少周岁？
education: 您已取得或正在攻读的最高学历是什么？
education-primary: 小学或未上过学
education-secondary: 初中或高中
education-vocational: 职业或技术教育
education-bachelor: 本科
education-master: 硕士
education-doctorate: 博士
gender: 您的性别是什么？
gender-woman: 女
gender-man: 男
gender-other: 非二元性别或其他性别
gender-unsaid: 不愿透露

instructions-title: 说明
trial-title: "{% if total > 1 %}第 {{ number }} 部分，共 {{ total }} 部分{% else %}您的看法{% endif %}"
page-number: "第 {{ number }} 页"
seen-before: 您在上一页读过的内容
reasoning: 请说明您的理由。
hint-choice: ""
hint-multi-choice: 请选择所有符合的选项。
hint-ranking: 请为每一项选择不同的名次，1 表示第一名。
hint-yes-no: ""
hint-number: 请用数字回答。
hint-scale: "范围为 {{ min }} 到 {{ max }}。"
hint-at-least: "最小为 {{ min }}。"
hint-at-most: "最大为 {{ max }}。"
hint-text: ""

error-title: 请检查您的回答
error-required: 请回答此问题。
error-number: "请用阿拉伯数字填写，例如 1200 或 {{ fraction }}。"
error-digits: 请只用阿拉伯数字写出完整的数，不要加文字或单位。
error-mark: "请用阿拉伯数字填写一个数；如有小数，请用“{{ mark }}”作小数点。"
error-percent: "请检查这个百分数。如果您要填的确实是 {{ number }} 这个数，请去掉 % 号。"
error-two-readings: "{{ entry }} 有两种读法。如果是较大的数，请输入 {{ large }}；如果是较小的数，请输入 {{ small }}。"
error-whole: 请填写整数。
error-low: "请填写不小于 {{ min }} 的数。"
error-high: "请填写不大于 {{ max }} 的数。"
error-ranking: 每个名次请恰好使用一次。
error-long: "请将内容缩短到 {{ limit }} 个字符以内。"
error-not-saved: 暂时无法保存您的回答。您填写的内容仍在下方，请一分钟后重试。

finished-title: 谢谢您
finished-text: 您已完成本研究，您的回答已保存。
debrief-title: 关于本研究
debrief-text: 本研究探讨一件事的表述方式如何改变人们对它的判断。不同的参与者看到的版本略有不同。我们会比较各个版本，并将其与语言模型的回答进行比较。请不要与今后可能参加本研究的人讨论这些内容。
code: 您的完成码
return-prolific: 返回 Prolific
return-sona: 返回 SONA
return-open: 离开本研究
return-submission: 如果您在 Prolific 上的这项任务仍未结束，请在该平台将其退回。
close-page: 您可以关闭本页面。
ended-elsewhere-text: 您在本研究中的参与已结束。请在您之前使用的浏览器中查看完成码。
finished-elsewhere-text: 您已经完成过本研究，谢谢。
screened-out-title: 感谢您的关注
screened-out-text: 本研究面向其他人群，因此您的参与到此结束。
no-consent-title: 您已选择不参加
no-consent-text: 我们没有保存任何可识别您身份的信息。
reconsider: 重新阅读参与须知
full-title: 本研究名额已满
full-text: 我们已招募到足够的参与者。感谢您的关注。
next-person: 为另一位参与者重新开始

unmatched-title: 未能组成小组
unmatched-text: 同时在线的人数不足，因此研究到此结束。感谢您的等待。
left-title: 您已不在小组中
left-text: 您已退出小组、轮到您时作答超时，或研究人员已将您移出小组。您之前的回答已保存。
cut-short-title: 本研究不得不提前结束
cut-short-text: 这不是您的原因。您到目前为止的回答已保存。感谢您抽出时间。

group-intro-title: 加入小组之前
group-intro-text: |-
  接下来您将加入一个小组，所有成员同时参与。请保持本页面打开，直到结束。

  - 其他成员可能会看到您写下或选择的内容。请不要写下您的姓名。
  - 每次作答都有时间限制，页面上会显示。如果您接连超时，将会退出小组。
group-intro-wait: "如果 {{ time }}后仍未组成小组，研究将结束，您仍会获得完成码。"
group-programs-some: 您的小组中可能有成员是计算机程序，例如人工智能模型。
group-programs-marked: 此类成员都会有相应标注。
group-programs-list: "您小组中的计算机程序：{{ names }}。"
group-programs-see: 您写下的内容可能会发送给人工智能模型。
group-join: 加入小组
group-program: 计算机程序
lobby-title: 正在等待组成小组
lobby-needed: "您的小组还需要 {{ number }} 人。"
lobby-checking: 人数已够，我们正在确认大家是否仍然在线。
lobby-limit: "如果 {{ time }}内仍未组成小组，研究将结束，您仍会获得完成码。"
lobby-leave: 停止等待并领取完成码
group-moves-on: 本页面会自动继续，请保持打开。
group-offline: 暂时无法连接到本研究。请保持本页面打开，恢复后会自动继续。
group-turn-title: 轮到您了
group-wait-title: 正在等待您的小组
group-wait-others: "还有 {{ number }} 位成员尚未作答。"
group-wait-next: 正在准备下一轮。
group-brief: 您已获得的信息
group-talk: 目前的进展
group-you: 您
group-private: 其他成员看不到
group-no-answer: 您未在规定时间内作答。
group-erased: 此回答已被删除。
group-missed: 您上一次作答已超时。如果您接连超时，将会退出小组。
group-gone: "{{ name }} 已退出小组。"
group-replaced: "{{ name }} 已退出小组，现由计算机程序接替。"
group-time: "剩余时间：{{ time }}"
group-send: 发送
group-amount: "如果您选择“{{ action }}”，请填写数额"
group-message: 您的消息
group-leave: 退出小组
group-leave-text: 退出后无法再回到小组。您到目前为止的回答会被保留，您也会获得完成码。
group-leave-confirm: 是的，退出小组
group-elsewhere-title: 您正在另一个浏览器中参与
group-elsewhere-text: 请在您开始时使用的浏览器中继续。
group-last-part: 上一部分的结果
group-last-heard: 最终结果
group-earned: "您在小组中的收益：{{ amount }}"
group-debrief-people: 您小组中的其他成员都是和您一样参加研究的真人。
group-debrief-models: "您小组中的以下成员是人工智能模型，而不是真人：{{ names }}。"
group-debrief-scripted: "您小组中的以下成员不是真人，其回答由研究人员事先写好：{{ names }}。"
group-debrief-chance: "您小组中的以下成员不是真人，其回答是随机给出的：{{ names }}。"
group-debrief-stand-in: "以下成员中途退出，此后由计算机程序以其名义作答：{{ names }}。"

lottery-title: 抽奖
lottery-text: 如果您想参加抽奖，请留下联系方式。联系方式与您的回答分开保存，且仅用于抽奖。
lottery-contact: 电子邮箱或电话号码
lottery-enter: 参加抽奖
error-contact: 请填写电子邮箱或电话号码。如果您不想参加抽奖，则无需任何操作。
lottery-entered: 您已参加抽奖。

withdraw: 退出研究并删除我的回答
withdraw-title: 退出研究
withdraw-text: 此操作将永久删除您的全部回答，并结束您在本研究中的参与。
withdraw-confirm: 是的，删除我的回答
withdraw-cancel: 不，返回
withdraw-elsewhere-text: 为保护您的回答，只能在您开始时使用的浏览器中删除它们。请使用该浏览器，或请研究人员代为删除。
withdrawn-title: 您的回答已删除
withdrawn-text: 您在本研究中的参与已结束。

bad-link-title: 此链接不完整
bad-link-text: 链接中缺少您的参与者编号。请返回您找到本研究的网站，从那里重新打开。如果仍然不行，请联系研究人员。
expired-title: 我们无法确认是您本人
expired-text: 本研究需要一个 Cookie 来记录您的答题进度。请允许本网站使用 Cookie，然后重新打开研究链接。
waiting-title: 请稍候
waiting-text: 下一页正在准备中，将会自动显示。您的回答已保存。
waiting-limit: "如果等待超过 {{ time }}，研究将结束，您仍会获得完成码。"
busy-title: 请稍等片刻
busy-text: 请求过多，请几分钟后重试。
too-large-title: 文字过多
too-large-text: 请返回并缩短您的回答。
not-found-title: 此页面不存在
not-found-text: 请返回研究页面。
failed-title: 出现了问题
failed-text: 您已完成的页面均已保存。请几分钟后重试。
back: 返回研究
preview: 预览：您输入的任何内容都不会计入结果。
