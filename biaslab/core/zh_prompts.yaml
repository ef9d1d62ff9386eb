# The words of prompts.yaml and group_prompts.yaml in simplified Chinese. Model-translated: have a
# native speaker check them before you publish. A translation replaces any of them under `prompts`.
answer-choice: "请用一个选项的标号作答：{{ labels | join(' 或 ') }}。"
answer-multi-choice: "请用您所选的全部选项的标号作答，以逗号分隔。"
answer-ranking: "请按从第一到最后的顺序列出全部标号，以逗号分隔。"
answer-yes-no: "请回答“是”或“否”。"
answer-number: "请用一个阿拉伯数字表示的数作答。"
answer-scale: "请用 {{ min }} 到 {{ max }} 之间的一个数作答。"
answer-sorting: "请用一个 JSON 对象作答，把每个编号对应到 {{ labels | map('quoted') | join(' 或 ') }}。"
final-answer: 现在请给出您对这个问题的最终答案。
again: "无法识别这个回答。{{ instruction or '请回答问题。' }}"
again-shorter: "这个回答太长了。请用少得多的字数重新回答。{{ instruction }}"
group-member: "成员 {{ number }}"
group-you: "您是{{ speaker }}。"
group-said: "{{ speaker }}说：{{ text | quoted }}"
group-cut-off: "{{ speaker }}在发言中断前说：{{ text | quoted }}"
group-cut-short: "{{ line }}（发言在此中断。）"
group-answered: "{{ speaker }}回答：{{ answer }}"
group-acted: >-
  {{ speaker }}选择了：{{ action }}{% if amount is defined %} {{ amount }}{% endif %}
  {%- if message %}，并留言：{{ message | quoted }}{% endif %}
group-unread: "{{ speaker }}没有给出可以识别的回答。"
group-silent: "{{ speaker }}没有回答。"
group-forgotten: "（本次对话较早的部分不再显示。）"
answer-action: |-
  请只用一个 JSON 对象作答，不要写其他内容。从下列格式中选择一种并填写：
  {% for action in actions -%}
  {"action": {{ action.name | quoted }}
  {%- if action.amount %}, "amount": {{ action.amount | replace('a number', '一个数') | replace(' from', '，从') | replace(' to ', ' 到 ') | replace(', at least', '，至少') | replace(', at most', '，至多') }}{% endif %}
  {%- if action.message %}, "message": "<您要说的话>"{% endif %}}
  {%- if action.means %} {{ action.means }}{% endif %}
  {% endfor %}
